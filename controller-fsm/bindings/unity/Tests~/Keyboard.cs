using ControllerFsm;
using UnityEngine;

/// <summary>Run once for each input system.</summary>
static class Keyboard
{
    static Scene Playing(PlatformerInput input)
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        scene.Add(input);
        return scene;
    }

    public static void ATapWithinAFrameThatHasNoStepIsOneJump()
    {
        Scene scene = Playing(new PlatformerInput());
        Keys.Pressed.Add("space");
        scene.Frame();
        scene.Frame();
        Expect.Near(scene.Run(1), 0.75f);
        scene.Saw("Jump Apex Landed");
    }

    public static void HeldKeysRunAndJumpUntilTheComponentIsTurnedOff()
    {
        var input = new PlatformerInput();
        Scene scene = Playing(input);
        Keys.Pressed.Add("space");
        Keys.Held.UnionWith(new[] { "space", "a" });
        scene.Frame();
        scene.Frame();
        Expect.Near(scene.Run(1), 3);
        Expect.Near(scene.Body.LastStep.VelocityX, -8);
        Scene.Send(input, "OnDisable");
        scene.Tick();
        scene.Saw("Jump Apex Landed Stop");
    }

    public static void APressInAPauseIsDropped()
    {
        Scene scene = Playing(new PlatformerInput());
        Time.timeScale = 0;
        Keys.Pressed.Add("space");
        Keys.Held.Add("space");
        scene.Frame();
        Time.timeScale = 1;
        scene.Frame();
        scene.Run(0.2f);
        scene.Saw("");
    }

    public static void AStickHasADeadZone()
    {
        Scene scene = Playing(new PlatformerInput());
        foreach (float tilt in new[] { 0.2f, 0.5f })
        {
            Keys.StickX = tilt;
            scene.Frame();
            Expect.Equal(scene.Body.Direction.x, tilt < 0.3f ? 0 : tilt);
        }
    }

    public static void AnOwnMovesButtonIsBoundByName()
    {
        var roll = new PlatformerInput.Binding { button = "roll", controls = new[] { "<Keyboard>/x" }, keys = new[] { KeyCode.X } };
        Scene scene = Playing(new PlatformerInput { buttons = new[] { roll } });
        scene.Frame();
        scene.Frame();
        Expect.Logged("roll");
        scene.Body.controllerFile = new TextAsset("moves = [{ name = 'Roll', from = ['Idle'], button = 'roll', lasts = 1 }]");
        scene.Body.ApplySettings();
        scene.Settled();
        Keys.Pressed.Add("x");
        scene.Frame();
        scene.Tick();
        Expect.Equal(scene.Body.StatePath, "Roll");
    }
}

static class NoKeyboard
{
    public static void WithNeitherSystemItSaysWhatToInstall()
    {
        var scene = new Scene(0, 0);
        scene.Add(new PlatformerInput());
        scene.Frame();
        scene.Frame();
        Expect.Logged("install the Input System");
    }
}
