// Stand-ins for the Unity types that the package uses, with no more of each than it needs.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object { public string name = "Hero"; }

    public class GameObject : Object
    {
        public readonly List<Component> components = new List<Component>();
        public readonly Transform transform = new Transform();
        public int layer;
    }

    public class Transform { public Vector3 position, lossyScale = new Vector3(1, 1, 1); }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() { return gameObject.components.OfType<T>().FirstOrDefault(); }
        public T GetComponentInChildren<T>() { return GetComponent<T>(); }
        public bool TryGetComponent<T>(out T component) { return (component = GetComponent<T>()) != null; }
    }

    public class Behaviour : Component
    {
        public bool enabled = true;
        public bool isActiveAndEnabled => enabled;
    }

    public class MonoBehaviour : Behaviour { }
    public class SpriteRenderer : Component { public bool flipX; }

    public class TextAsset : Object
    {
        public TextAsset(string text) { this.text = text; }
        public string text { get; }
    }

    public class RequireComponent : Attribute { public RequireComponent(Type first, Type second = null) { } }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class DisallowMultipleComponent : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public class MinAttribute : Attribute { public MinAttribute(float min) { } }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero => new Vector2();
        public static Vector2 operator +(Vector2 a, Vector2 b) { return new Vector2(a.x + b.x, a.y + b.y); }
        public static Vector2 operator -(Vector2 a, Vector2 b) { return new Vector2(a.x - b.x, a.y - b.y); }
        public static Vector2 operator *(Vector2 a, float b) { return new Vector2(a.x * b, a.y * b); }
        public static float Dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
        public static implicit operator Vector2(Vector3 a) { return new Vector2(a.x, a.y); }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)Math.PI / 180;
        public static float Clamp(float value, float min, float max) { return Math.Max(min, Math.Min(max, value)); }
    }

    public static class Time { public static float fixedDeltaTime, timeScale; }

    public static class Debug
    {
        public static readonly List<string> Logged = new List<string>();
        public static void LogError(object message, Object context) { Logged.Add("error: " + message); }
        public static void LogWarning(object message, Object context) { Logged.Add("warning: " + message); }
    }

    public class RuntimeAnimatorController : Object { }
    public enum AnimatorControllerParameterType { Float = 1, Int = 3 }

    public class AnimatorControllerParameter
    {
        public string name;
        public AnimatorControllerParameterType type;
    }

    public class Animator : Behaviour
    {
        public RuntimeAnimatorController runtimeAnimatorController = new RuntimeAnimatorController();
        public AnimatorControllerParameter[] parameters = { };
        public string[] States = { };
        public readonly List<string> Calls = new List<string>();

        public static int StringToHash(string name) { return name.GetHashCode(); }
        public string GetLayerName(int layerIndex) { return "Base Layer"; }
        string Named(int hash) { return States.FirstOrDefault(state => StringToHash("Base Layer." + state) == hash); }
        public bool HasState(int layerIndex, int stateID) { return Named(stateID) != null; }
        public void Play(int stateNameHash, int layer, float normalizedTime) { Calls.Add(Named(stateNameHash)); }
        public void SetInteger(int id, int value) { Calls.Add(parameters.Single(known => StringToHash(known.name) == id).name + "=" + value); }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T>(T first);
    public delegate void UnityAction<T, U>(T first, U second);

    public class UnityEvent
    {
        UnityAction listeners;
        public void AddListener(UnityAction call) { listeners += call; }
        public void Invoke() { listeners?.Invoke(); }
    }

    public class UnityEvent<T>
    {
        UnityAction<T> listeners;
        public void AddListener(UnityAction<T> call) { listeners += call; }
        public void Invoke(T first) { listeners?.Invoke(first); }
    }

    public class UnityEvent<T, U>
    {
        UnityAction<T, U> listeners;
        public void AddListener(UnityAction<T, U> call) { listeners += call; }
        public void Invoke(T first, U second) { listeners?.Invoke(first, second); }
    }
}
