// A game that uses every member of the first release's class, and no other.
using System;
using System.Globalization;
using ControllerFsm;

static class FirstRelease
{
    static string Bits(float value) { return BitConverter.ToUInt32(BitConverter.GetBytes(value), 0).ToString("x8"); }

    static bool Throws<T>(Action action) where T : Exception
    {
        try { action(); } catch (T) { return true; }
        return false;
    }

    static int Main()
    {
        var config = new Config().Set("jump.min_height", 4).Set("jump.height", 5).Set("jump.air_jumps", 1);
        var player = new PlatformerController(config.Set("wall.slide", true).Set("wall.jump", true));
        if (!Throws<ArgumentException>(() => config.Set("jump.height", -1))) return 1;

        var spare = new PlatformerController(config);
        spare.Step(0.02f, 1, TickFlags.Ground);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100000; i++) spare.Step(0.02f, 1, (TickFlags)(i & 255));
        if (GC.GetAllocatedBytesForCurrentThread() != before) return 2;
        spare.CopyFrom(player);
        spare.SetConfig(config);
        if (!spare.Step(0.02f, 0, TickFlags.Ground).Has(StepFlags.Grounded)) return 4;
        spare.Dispose();
        if (!Throws<ObjectDisposedException>(() => spare.Reset())) return 3;

        for (string line; (line = Console.ReadLine()) != null;)
        {
            float[] tick = Array.ConvertAll(line.Split(' '), word => float.Parse(word, CultureInfo.InvariantCulture));
            if (tick[3] == 0) player.Launch(3, 9);
            if (tick[3] == 1) player.Resume(-2, 0);
            if (tick[3] == 2) player.Reset();
            if (tick[3] == 3) player.ShutWindows();
            Step step = player.Step(tick[0], tick[1], (TickFlags)tick[2]);
            Console.WriteLine("{0} {1} {2} {3} {4} {5} {6} {7} {8} {9}", (int)step.State, (int)step.Cause, (uint)step.Flags,
                Bits(step.DisplacementX), Bits(step.DisplacementY), Bits(step.VelocityX), Bits(step.VelocityY),
                Bits(step.Axis), Bits(step.Facing), Bits(step.LandingSpeed));
        }
        return 0;
    }
}
