using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using ControllerFsm;
using UnityEngine;

/// <summary>A level with one character, 0.6 wide and 1 tall, whose scripts are called in Unity's order.</summary>
sealed class Scene
{
    public readonly GameObject Hero = new GameObject();
    public readonly PlatformerBody2D Body;
    public readonly BoxCollider2D Box;
    public readonly List<string> Causes = new List<string>();
    readonly Rigidbody2D rigidbody;
    readonly Dictionary<Rigidbody2D, Vector2> platforms = new Dictionary<Rigidbody2D, Vector2>();

    public Scene(float x, float y, Action<PlatformerBody2D> settings = null, int rate = 50)
    {
        Physics2D.Colliders.Clear();
        Keys.Held.Clear();
        Keys.StickX = 0;
        Time.timeScale = 1;
        Time.fixedDeltaTime = 1f / rate;
        rigidbody = Attach(Hero, new Rigidbody2D { position = new Vector2(x, y) });
        Box = Attach(Hero, new BoxCollider2D { size = new Vector2(0.6f, 1), offset = new Vector2(0, 0.5f) });
        Body = new PlatformerBody2D();
        settings?.Invoke(Body);
        Add(Body).Stepped += step => { if (step.Cause != Cause.None) Causes.Add(step.Cause.ToString()); };
    }

    public float X => rigidbody.position.x;
    public float Y => rigidbody.position.y;
    public State State => Body.LastStep.State;

    public static void Send(Component to, string message)
    {
        to.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(to, null);
    }

    static T Attach<T>(GameObject owner, T component) where T : Component
    {
        component.gameObject = owner;
        owner.components.Add(component);
        if (component is Collider2D) Physics2D.Colliders.Add(component as Collider2D);
        return component;
    }

    public T Add<T>(T component) where T : Component
    {
        Send(Attach(Hero, component), "OnEnable");
        return component;
    }

    public static Vector2[] Polygon(params float[] xy)
    {
        return Enumerable.Range(0, xy.Length / 2).Select(i => new Vector2(xy[2 * i], xy[2 * i + 1])).ToArray();
    }

    public Collider2D Solid(params Vector2[][] polygons) { return Attach(new GameObject(), new Collider2D { Polygons = polygons }); }
    public Collider2D Block(float left, float bottom, float right, float top) { return Solid(Physics2D.Rectangle(left, bottom, right, top)); }

    public Scene WithFloor()
    {
        Block(-99, -1, 99, 0);
        return this;
    }

    public Collider2D OneWay(float left, float right, float top)
    {
        Collider2D platform = Block(left, top - 0.2f, right, top);
        platform.usedByEffector = true;
        Attach(platform.gameObject, new PlatformEffector2D());
        return platform;
    }

    public void Ladder(float x, float bottom, float top)
    {
        Collider2D ladder = Block(x - 0.5f, bottom, x + 0.5f, top);
        ladder.isTrigger = true;
        Body.ladders = 1 << (ladder.gameObject.layer = 6);
    }

    public Rigidbody2D Moving(Collider2D platform, float x, float y)
    {
        Rigidbody2D moved = Attach(platform.gameObject, new Rigidbody2D());
        platforms[moved] = new Vector2(x, y);
        return moved;
    }

    void SendAll(string message)
    {
        foreach (MonoBehaviour script in Hero.components.OfType<MonoBehaviour>().Where(script => script.enabled)) Send(script, message);
    }

    public void Frame()
    {
        SendAll("Update");
        Keys.Pressed.Clear();
    }

    public void Tick()
    {
        SendAll("FixedUpdate");
        rigidbody.Simulate();
        foreach (var platform in platforms) platform.Key.position += platform.Value * Time.fixedDeltaTime;
    }

    public void Hold(float x, float y) { Body.Direction = new Vector2(x, y); }

    public void Tap(string button)
    {
        Body.SetButton(button, true);
        Body.SetButton(button, false);
    }

    /// <summary>Gives the greatest height of the feet.</summary>
    public float Run(float seconds)
    {
        float highest = Y;
        for (int tick = 0; tick < Math.Round(seconds / Time.fixedDeltaTime); tick++)
        {
            Tick();
            highest = Math.Max(highest, Y);
        }
        return highest;
    }

    public void Until(Func<bool> done)
    {
        for (int tick = 0; !done(); tick++)
        {
            Expect.That(tick < 1000, "an end to the wait, but it is " + State + " at " + X + ", " + Y);
            Tick();
        }
    }

    public Scene Settled()
    {
        Run(0.3f);
        Causes.Clear();
        return this;
    }

    /// <summary>The causes of every change of state since the last call.</summary>
    public void Saw(string causes)
    {
        Expect.Equal(string.Join(" ", Causes), causes);
        Causes.Clear();
    }
}
