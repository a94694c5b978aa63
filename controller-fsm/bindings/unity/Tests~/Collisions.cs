using System;
using ControllerFsm;
using UnityEngine;

static class Collisions
{
    const StepFlags Grounded = StepFlags.Grounded;

    public static void ANewComponentStandsOnTheDefaultLayerButNotOnTriggers()
    {
        var scene = new Scene(0, 3).WithFloor();
        scene.Block(-1, 1, 1, 2).isTrigger = true;
        scene.Run(1);
        Expect.Equal(scene.Body.StatePath, "Grounded/Idle");
        Expect.Near(scene.Y, 0);
    }

    public static void AJumpIsAsHighAsAskedAtAnyRate()
    {
        foreach (int rate in new[] { 30, 50, 60, 120 })
        {
            var scene = new Scene(0, 0, null, rate).WithFloor().Settled();
            float floor = scene.Y;
            scene.Body.SetButton("jump", true);
            Expect.Near(scene.Run(2) - floor, 3, 0.003f);
            scene.Saw("Jump Apex Landed");
        }
    }

    public static void TheCoyoteWindowIsExactAtARealEdge()
    {
        foreach (int late in new[] { 5, 6 })
        {
            var scene = new Scene(-2, 0);
            scene.Block(-9, -1, 0, 0);
            scene.Settled().Hold(1, 0);
            scene.Until(() => scene.State == State.Fall);
            scene.Run((late - 2) * 0.02f);
            scene.Tap("jump");
            scene.Tick();
            scene.Saw(late == 5 ? "Move WalkedOff CoyoteJump" : "Move WalkedOff");
        }
    }

    public static void StartingInTheFloorMakesNoWallOrCeiling()
    {
        foreach (float depth in new[] { 0.01f, 0.05f, 0.4f })
        {
            var scene = new Scene(0, -depth).WithFloor();
            scene.Hold(1, 0);
            scene.Body.SetButton("jump", true);
            Expect.Near(scene.Run(0.6f), 3, 0.05f);
            Expect.That(scene.X > 4, "a run to the right");
        }
    }

    public static void StartingInAWallMakesNoGround()
    {
        var scene = new Scene(0, 5).WithFloor();
        scene.Block(0.2f, 0, 3, 9);
        scene.Run(0.2f);
        Expect.Equal(scene.State, State.Fall);
        Expect.Near(scene.X, -0.1f);
    }

    public static void BuriedItStaysUntilItIsMoved()
    {
        var scene = new Scene(0, 0);
        scene.Block(-9, -9, 9, 9);
        scene.Hold(1, 0);
        scene.Run(0.5f);
        Expect.Near(Math.Abs(scene.X) + Math.Abs(scene.Y), 0, 0);
        scene.Body.Teleport(new Vector2(0, 10));
        scene.Run(0.5f);
        Expect.Near(scene.Y, 9);
    }

    public static void NoSpeedPassesThroughAThinWall()
    {
        foreach (var way in new[] { new Vector2(1, 0), new Vector2(-1, 1), new Vector2(0, -1), new Vector2(0, 1) })
        {
            var scene = new Scene(0, 0, body => body.tuning.fall.maxSpeed = 5000);
            foreach (float at in new[] { -5f, 5f })
                scene.Solid(Physics2D.Rectangle(at, -9, at + 0.01f, 9), Physics2D.Rectangle(-9, at, 9, at + 0.01f));
            scene.Body.Controller.Launch(way.x * 3000, way.y * 3000);
            scene.Tick();
            Expect.Near(scene.X, way.x * 4.7f);
            if (way.y != 0) Expect.Near(scene.Y, way.y > 0 ? 4 : -4.99f);
        }
    }

    public static void ACeilingEndsARise()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        scene.Block(-2, 2, 2, 3);
        scene.Body.SetButton("jump", true);
        Expect.Near(scene.Run(1), 1);
        scene.Saw("Jump Ceiling Landed");
    }

    public static void ARunCrossesAHillAtFullSpeedWithoutLeavingIt()
    {
        foreach (float height in new[] { 0.3f, 2, 4 })
            foreach (float side in new[] { 1, -1, 0.2f })
                foreach (bool oneCollider in new[] { false, true })
                {
                    var scene = new Scene(-6 * Math.Sign(side), 0);
                    Vector2[] floor = Physics2D.Rectangle(-99, -1, 99, 0), hill = Scene.Polygon(-4, 0, 4, 0, 0, height);
                    if (oneCollider) scene.Solid(floor, hill);
                    else scene.WithFloor().Solid(hill);
                    scene.Settled().Hold(side, 0);
                    Expect.Near(scene.Run(1.5f / Math.Abs(side)), height, 0.05f);
                    scene.Saw("Move");
                    Expect.Near(Math.Abs(scene.X), 6 - 0.4f * side * side, 0.1f);
                    Expect.Near(scene.Y, 0);
                }
    }

    public static void ASteepSlopeIsSlidDownAndNotClimbed()
    {
        var scene = new Scene(1.5f, 7).WithFloor();
        scene.Solid(Scene.Polygon(0, 0, 3, 0, 3, 8));
        scene.Run(1.5f);
        Expect.Equal(scene.State, State.Idle);
        scene.Settled().Hold(1, 0);
        Expect.Near(scene.Run(1), 0);
        scene.Saw("Move");
    }

    public static void BetweenTwoSteepSlopesItCanStillJump()
    {
        var scene = new Scene(0.5f, 4);
        scene.Solid(Scene.Polygon(0, 0, 3, 0, 3, 8));
        scene.Solid(Scene.Polygon(-3, 0, 0, 0, -3, 8));
        scene.Run(1.5f);
        scene.Settled().Tap("jump");
        scene.Tick();
        scene.Saw("Jump");
    }

    public static void AOneWayPlatformHoldsFromAboveUntilDownAndJump()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        scene.OneWay(-2, 2, 2);
        scene.Body.SetButton("jump", true);
        scene.Run(1);
        scene.Saw("Jump Apex Landed");
        Expect.Near(scene.Y, 2);
        scene.Body.SetButton("jump", false);
        scene.Hold(0, -1);
        scene.Tap("jump");
        scene.Run(1);
        scene.Saw("WalkedOff Landed");
        Expect.Near(scene.Y, 0);
        scene.Body.SetButton("jump", true);
        scene.Run(1);
        Expect.Near(scene.Y, 2);
    }

    public static void AMovingPlatformIsLandedOnAndCarries()
    {
        foreach (bool oneWay in new[] { false, true })
            foreach (var velocity in new[] { new Vector2(3, 0), new Vector2(0, 6), new Vector2(-2, -4) })
                for (float height = 1; height < 1.4f; height += 0.05f)
                {
                    var scene = new Scene(0, height);
                    Rigidbody2D lift = scene.Moving(oneWay ? scene.OneWay(-3, 3, 0) : scene.Block(-3, -1, 3, 0), velocity.x, velocity.y);
                    scene.Until(() => scene.Body.LastStep.Has(Grounded));
                    float along = scene.Settled().X - lift.position.x;
                    scene.Run(1);
                    scene.Saw("");
                    Expect.Near(scene.X - lift.position.x, along, 0.001f);
                    // It follows one step behind.
                    Expect.Near(scene.Y, lift.position.y - velocity.y * 0.02f);
                }
    }

    public static void AJumpTakesThePlatformsVelocity()
    {
        var scene = new Scene(0, 0, body => body.tuning.jump.liftTime = 0.1f);
        scene.Moving(scene.Block(-3, -1, 3, 0), 3, 0);
        scene.Settled().Tap("jump");
        scene.Tick();
        Expect.Near(scene.Body.LastStep.VelocityX, 3, 0.01f);
    }

    public static void AMovingWallPushes()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        scene.Moving(scene.Block(-2, 0, -1, 3), 3, 0);
        scene.Run(1);
        scene.Saw("");
        Expect.Near(scene.X, 2.3f, 0.1f);
    }

    public static void AScaledObjectCollidesAtItsScale()
    {
        var scene = new Scene(0, 1).WithFloor();
        scene.Hero.transform.lossyScale = new Vector3(-2, 2, 1);
        scene.Block(3, 1.5f, 4, 3);
        scene.Settled().Hold(1, 0);
        scene.Run(1);
        Expect.Near(scene.X, 2.4f);
    }

    public static void RandomPlayNeverLeavesAClutteredRoom()
    {
        var dice = new Random(1);
        Func<float, float> within = limit => (float)(dice.NextDouble() * 2 - 1) * limit;
        for (int room = 0; room < 20; room++)
        {
            var scene = new Scene(0, 4, body => body.tuning.crouch.enabled = body.tuning.ledge.enabled = body.tuning.wall.jump = true);
            foreach (float at in new[] { -6f, 6f })
                scene.Solid(Physics2D.Rectangle(at, -9, at + 0.01f, 9), Physics2D.Rectangle(-9, at, 9, at + 0.01f));
            for (int piece = 0; piece < 6; piece++)
            {
                float x = within(6), y = within(3) - 3;
                scene.Solid(Scene.Polygon(x - 2, y, x + 2, y + within(0.5f), x + within(2), y + 2 + within(1)));
            }
            for (int tick = 0; tick < 500; tick++)
            {
                if (dice.Next(15) == 0) scene.Hold(dice.Next(3) - 1, dice.Next(3) - 1);
                if (dice.Next(10) == 0) scene.Body.SetButton(dice.Next(4) == 0 ? "dash" : "jump", dice.Next(2) == 0);
                if (dice.Next(60) == 0) scene.Body.Controller.Launch(within(90), within(90));
                scene.Tick();
                Expect.That(Math.Abs(scene.X) < 5.75f && scene.Y > -6.02f && scene.Y < 5.55f, "it inside room " + room + " on tick " + tick);
            }
        }
    }
}
