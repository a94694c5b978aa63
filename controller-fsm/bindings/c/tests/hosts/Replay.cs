// Checks the error paths and that Step allocates nothing, then plays the controller in the file that is
// its argument through the ticks on stdin, and prints each step's bits.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using ControllerFsm;

static class Replay
{
    static string Bits(float value) { return BitConverter.ToUInt32(BitConverter.GetBytes(value), 0).ToString("x8"); }

    static void Require(bool holds, string what)
    {
        if (!holds) throw new Exception("expected: " + what);
    }

    static void Refused(Action action, string words)
    {
        string message = "";
        try { action(); } catch (ArgumentException error) { message = error.Message; }
        Require(message.Contains(words), words + " in " + message);
    }

    static void Check(PlatformerController player)
    {
        Refused(() => Config.FromToml("[jump]\nhöhe = 1"), "höhe");
        Refused(() => Config.FromToml("jump.height = 4\0 and the rest"), "zero");
        Refused(() => Config.FromToml(null), "text");
        Refused(() => player.FindButton("roule"), "roulé");
        Refused(() => player.FindSensor("lava"), "water");
        Refused(() => player.StatePath((State)99), "99");
        Refused(() => player.Impulse(float.NaN, 0), "impulse");
        Refused(() => player.Step(new TickInput { Dt = 0.02f, AxisY = float.NaN }), "axis_y");
        Refused(() => player.Restore(player.Save().Take(100).ToArray()), "not a saved controller");
        Refused(() => player.Restore(new byte[0]), "empty");
        Require(player.FindState("Roulé") == State.Own && player.FindButton("grab") == MoveButtons.Grab, "the names");

        var spare = new PlatformerController(new Config().Set("wall.stamina", 0));
        Require(spare.DashesLeft() == null && spare.StaminaLeft() == null, "no limits");
        Require(spare.TimeLeft(ControllerTimer.Dash) == null, "no dash");
        spare.CopyFrom(player);
        spare.SetConfig(new Config());
        var tick = new TickInput { Dt = 0.02f, Flags = TickFlags.Ground, ButtonsPressed = spare.FindButton("attack") };
        Require(spare.Step(tick).State == spare.FindState("Hit1"), "a retuned copy keeps the moves");
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100000; i++)
        {
            tick.Flags = (TickFlags)(i & 2047);
            spare.Step(tick);
        }
        Require(GC.GetAllocatedBytesForCurrentThread() == before, "no allocation");
    }

    static ulong Chosen(float choice, ulong[] bits)
    {
        return bits.Where((bit, index) => ((int)choice >> index & 1) != 0).Aggregate(0UL, (all, bit) => all | bit);
    }

    static string Line(PlatformerController player, Step step)
    {
        Refusal[] refusals = { step.JumpRefusal, step.DashRefusal, step.MoveRefusal };
        var numbers = new[] { (int)step.State, (int)step.FromState, (int)step.Cause, (int)step.Flags,
            player.AirJumpsLeft(), player.DashesLeft() ?? -1 }.Concat(refusals.Select(why => (int)why.Reason));
        var timers = Enum.GetValues(typeof(ControllerTimer)).Cast<ControllerTimer>();
        var floats = new[] { step.DisplacementX, step.DisplacementY, step.VelocityX, step.VelocityY, step.Axis,
            step.Facing, step.LandingSpeed, player.StaminaLeft() ?? -1 }
            .Concat(refusals.Select(why => why.Seconds)).Concat(timers.Select(timer => player.TimeLeft(timer) ?? -1));
        return player.StatePath(step.State) + " " + string.Join(" ", numbers) + " " + string.Join(" ", floats.Select(Bits));
    }

    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        Config config = Config.FromToml(File.ReadAllText(arguments[0]));
        PlatformerController player = new PlatformerController(config), saved = new PlatformerController(new Config());
        saved.CopyFrom(player);
        Check(player);
        ulong[] buttons = Array.ConvertAll(new[] { "pound", "glide", "attack", "roulé", "grab" }, name => (ulong)player.FindButton(name));
        ulong[] sensors = Array.ConvertAll(new[] { "water", "hurt", "hit", "dead" }, name => (ulong)player.FindSensor(name));

        for (string line; (line = Console.ReadLine()) != null;)
        {
            float[] tick = Array.ConvertAll(line.Split(' '), word => float.Parse(word, CultureInfo.InvariantCulture));
            float control = tick[9];
            if (control == 0) player.Launch(3, 9);
            if (control == 1) player.Resume(-2, 0);
            if (control == 2) player.Reset();
            if (control == 3) player.ShutWindows();
            if (control == 4) player.Impulse(-1, 7);
            if (control == 5) player.Refill();
            if (control == 6) saved.CopyFrom(player);
            if (control == 7) player.Restore(saved.Save());
            if (control >= 8 && control <= 13)
                player.SetConfig(config.Set("dash.enabled", control != 8).Set("dash.in_air", control != 9));
            Console.WriteLine(Line(player, player.Step(new TickInput
            {
                Dt = tick[0], Axis = tick[1], AxisY = tick[2], GroundVelocityX = tick[3], GroundVelocityY = tick[4],
                Flags = (TickFlags)tick[5], ButtonsPressed = (MoveButtons)Chosen(tick[6], buttons),
                ButtonsHeld = (MoveButtons)Chosen(tick[7], buttons), Sensors = (MoveSensors)Chosen(tick[8], sensors)
            })));
        }
    }
}
