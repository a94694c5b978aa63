// The shapes of the few Unity types that the manual's MonoBehaviour uses, so that it can be compiled.
namespace UnityEngine
{
    public class Component { public T GetComponent<T>() { return default(T); } }
    public class MonoBehaviour : Component { }
    public class RequireComponent : System.Attribute { public RequireComponent(System.Type a, System.Type b, System.Type c) { } }
    public struct LayerMask { }
    public struct Vector2
    {
        public static Vector2 up, down, left, right;
        public Vector2(float x, float y) { }
        public static Vector2 operator /(Vector2 a, float b) { return a; }
        public static float Dot(Vector2 a, Vector2 b) { return 0; }
    }
    public struct RaycastHit2D { public Vector2 normal; }
    public struct ContactFilter2D { public void SetLayerMask(LayerMask mask) { } }
    public class Rigidbody2D
    {
        public float gravityScale;
        public bool freezeRotation;
        public Vector2 velocity;
        public int Cast(Vector2 direction, ContactFilter2D filter, RaycastHit2D[] results, float distance) { return 0; }
    }
    public class Animator
    {
        public static int StringToHash(string name) { return 0; }
        public void SetInteger(int id, int value) { }
    }
    public class SpriteRenderer { public bool flipX; }
    public class TextAsset { public string text; }
    public enum KeyCode { LeftShift }
    public static class Time { public static float fixedDeltaTime, timeScale; }
    public static class Input
    {
        public static float GetAxisRaw(string name) { return 0; }
        public static bool GetButton(string name) { return false; }
        public static bool GetButtonDown(string name) { return false; }
        public static bool GetKeyDown(KeyCode key) { return false; }
    }
}
