using System;
using ControllerFsm;
using UnityEngine;

static class Moves
{
    const string File = @"
        jump.height = 1
        moves = [
          { name = 'Roll', from = ['Grounded'], button = 'roll', lasts = 0.3, velocity = [10, 0] },
          { name = 'Hurt', from = ['Any'], sensor = 'hit', lasts = 0.2 },
        ]";

    public static void AWallIsSlidDownAndJumpedOff()
    {
        var scene = new Scene(0, 9, body => body.tuning.wall.slide = body.tuning.wall.jump = true);
        scene.Block(1, 0, 2, 20);
        scene.Hold(1, 0);
        scene.Until(() => scene.State == State.WallSlide);
        scene.Tap("jump");
        scene.Tick();
        Expect.Equal(scene.Body.LastStep.Cause, Cause.WallJump);
        Expect.Near(scene.Body.LastStep.VelocityX, -8);
    }

    public static void AWallIsClimbedToItsTop()
    {
        var scene = new Scene(0.7f, 0, body => body.tuning.wall.climb = body.tuning.ledge.enabled = true).WithFloor().Settled();
        scene.Block(1, 0, 9, 4);
        scene.Hold(0, 1);
        scene.Body.SetButton("grab", true);
        scene.Run(2);
        scene.Saw("Climb LedgeClimbed Apex Landed");
        Expect.Near(scene.Y, 4);
    }

    public static void AFastFallCatchesALedgeButNotTheSeamsBelowIt()
    {
        for (float height = 20; height < 20.5f; height += 0.1f)
        {
            var scene = new Scene(0.7f, height, body => body.tuning.ledge.enabled = true).WithFloor();
            for (int row = 0; row < 6; row++) scene.Block(1, row, 3, row + 1);
            scene.Until(() => scene.State == State.Ledge);
            scene.Run(0.5f);
            Expect.Equal(scene.State, State.Ledge);
            Expect.Near(scene.Y + 1, 6);
            scene.Settled().Hold(0, -1);
            scene.Tick();
            scene.Hold(0, 0);
            scene.Run(1);
            scene.Saw("LedgeDropped Landed");
        }
    }

    public static void ACrouchShrinksTheColliderAndLastsUnderACeiling()
    {
        var scene = new Scene(0, 0, body => body.tuning.crouch.enabled = true).WithFloor().Settled();
        scene.Block(1, 0.7f, 4, 3);
        scene.Hold(1, -1);
        scene.Until(() => scene.X > 2);
        scene.Hold(1, 0);
        scene.Run(0.2f);
        Expect.Equal(scene.State, State.Crouch);
        Expect.Near(scene.Box.size.y, 0.5f, 0);
        Expect.Near(scene.Box.offset.y, 0.25f, 0);
        scene.Run(1);
        scene.Saw("Crouch Stand");
        Expect.Near(scene.Box.size.y, 1, 0);
    }

    public static void ALadderLeadsUpThroughAPlatformAndDownAgain()
    {
        foreach (int rate in new[] { 30, 50, 240 })
        {
            var scene = new Scene(0.3f, 0, body => body.tuning.ladder.enabled = true, rate).WithFloor().Settled();
            scene.Ladder(0, 0, 4);
            scene.OneWay(-2, 2, 4);
            scene.Hold(0, 1);
            scene.Run(1.5f);
            scene.Saw("LadderGrabbed LadderLeft");
            Expect.Near(scene.X, 0);
            Expect.Near(scene.Y, 4);
            scene.Hold(0, -1);
            scene.Run(1.5f);
            scene.Saw("LadderGrabbed Landed");
            Expect.Near(scene.Y, 0);
        }
    }

    public static void ALadderWithNothingAtItsTopHolds()
    {
        var scene = new Scene(0, 0, body => body.tuning.ladder.enabled = true).WithFloor().Settled();
        scene.Ladder(0, 0, 4);
        scene.Hold(0, 1);
        scene.Run(2);
        scene.Saw("LadderGrabbed");
        Expect.Near(scene.Y, 3.8f, 0.1f);
    }

    public static void OwnMovesComeFromTheFile()
    {
        var scene = new Scene(0, 0, body => body.controllerFile = new TextAsset(File)).WithFloor().Settled();
        scene.Tap("roll");
        scene.Run(0.3f);
        Expect.Equal(scene.Body.StatePath, "Roll");
        Expect.Near(scene.X, 3);
        scene.Body.SetSensor("hit", true);
        scene.Body.SetSensor("hit", false);
        scene.Tick();
        Expect.Equal(scene.Body.StatePath, "Hurt");
        scene.Run(1);
        Expect.Equal(scene.State, State.Idle);
        Expect.Throws<ArgumentException>(() => scene.Tap("rol"), "roll");
        Expect.Throws<ArgumentException>(() => scene.Body.SetSensor("lava", true), "hit");
    }

    public static void TheTuningIsTheInspectorsUnlessTheFileIsChosen()
    {
        foreach (bool fromFile in new[] { false, true })
        {
            var scene = new Scene(0, 0).WithFloor().Settled();
            scene.Body.controllerFile = new TextAsset(File);
            scene.Body.tuningFromFile = fromFile;
            scene.Body.ApplySettings();
            scene.Settled().Body.SetButton("jump", true);
            Expect.Near(scene.Run(1), fromFile ? 1 : 3);
        }
    }
}
