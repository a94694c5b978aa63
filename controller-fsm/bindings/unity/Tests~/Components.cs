using System;
using System.Collections.Generic;
using System.Linq;
using ControllerFsm;
using UnityEngine;

static class Components
{
    public static void TheInspectorsDefaultsAreTheLibrarys()
    {
        Expect.That(new Scene(0, 0).Body.Controller.Save().SequenceEqual(new PlatformerController(new Config()).Save()), "the same");
    }

    public static void AnEditInPlayRetunesAndABadOneChangesNothing()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        foreach (float height in new[] { 2, 0.1f })
        {
            scene.Body.tuning.jump.height = height;
            Scene.Send(scene.Body, "OnValidate");
            scene.Body.SetButton("jump", true);
            Expect.Near(scene.Run(1), 2);
            scene.Body.SetButton("jump", false);
        }
        Expect.Logged("error: Hero: jump.min_height");
    }

    public static void MistakesAreToldOnceInTheConsole()
    {
        var scene = new Scene(0, 0, body => body.controllerFile = new TextAsset("[jump]\nhieght = 1"));
        scene.Add(new PlatformerInput());
        scene.Frame();
        scene.Run(1);
        Expect.Logged("line 2");
        Expect.Throws<InvalidOperationException>(() => scene.Tap("jump"), "no controller");

        new Scene(0, 0, body => body.solid = 0).Run(1);
        Expect.Logged("Solid has no layers");

        scene = new Scene(0, 0);
        scene.Box.size = new Vector2(0.0001f, 0.0001f);
        scene.Run(1);
        Expect.Logged("at least 0.25");
    }

    public static void EventsTellOfEachStep()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        var heard = new List<string>();
        PlatformerEvents events = scene.Body.events;
        events.stateChanged.AddListener((from, to) => heard.Add(to));
        events.jumped.AddListener(() => heard.Add("jumped"));
        events.landed.AddListener(speed => heard.Add(speed > 5 ? "landed" : "crept"));
        events.dashed.AddListener(() => heard.Add("dashed"));
        events.dashEnded.AddListener(() => heard.Add("ended"));
        events.dashRefused.AddListener(why => heard.Add("no:" + why));
        foreach (string button in new[] { "jump", "dash", "dash" })
        {
            scene.Tap(button);
            scene.Run(button == "jump" ? 1 : 0.2f);
        }
        Expect.Equal(
            string.Join(" ", heard),
            "Airborne/Jump jumped Airborne/Fall Grounded/Idle landed Dashing dashed Grounded/Idle ended no:CoolingDown");
    }

    public static void ATeleportFromAListenerIsKept()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        scene.Body.events.jumped.AddListener(() => scene.Body.Teleport(new Vector2(7, 7)));
        scene.Tap("jump");
        scene.Tick();
        Expect.Near(scene.X + scene.Y, 14, 0);
    }

    public static void TheClipMapPlaysEachClipOnItsStep()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        Animator animator = scene.Add(new Animator { States = new[] { "Idle", "Walk", "Air" } });
        SpriteRenderer sprite = scene.Add(new SpriteRenderer());
        Func<string, string, StateClip> line = (state, clip) => new StateClip { state = state, clip = clip };
        scene.Add(new PlatformerAnimation { clips = new[] { line("Grounded", "Idle"), line("Run", "Walk"), line("Airborne", "Air"), line("Rnu", "") } });
        scene.Tick();
        Expect.Logged("\"Rnu\"");
        scene.Hold(-1, 0);
        scene.Tick();
        Expect.That(sprite.flipX && animator.Calls.Last() == "Walk", "a walk to the left");
        foreach (string button in new[] { "jump", "dash", "dash" })
        {
            scene.Tap(button);
            scene.Run(1);
        }
        Expect.Logged("no state \"Dashing\"");
        Expect.Equal(string.Join(" ", animator.Calls), "Idle Walk Air Walk");
    }

    public static void AnExportedAnimatorGetsTheStatesNumber()
    {
        var scene = new Scene(0, 0).WithFloor().Settled();
        var number = new AnimatorControllerParameter { name = "state", type = AnimatorControllerParameterType.Int };
        Animator animator = scene.Add(new Animator { parameters = new[] { number } });
        scene.Add(new PlatformerAnimation());
        scene.Tick();
        scene.Tap("jump");
        scene.Tick();
        Expect.Equal(string.Join(" ", animator.Calls), "state=0 state=2");
    }
}
