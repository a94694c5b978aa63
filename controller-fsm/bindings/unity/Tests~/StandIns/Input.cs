// Stand-ins for both input systems, over one keyboard. Only the one that is turned on exists or works.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum KeyCode { Space, LeftShift, Z, X, A, D, S, W, JoystickButton0, JoystickButton2, JoystickButton5 }

    /// <summary>Keys by their names in lower case.</summary>
    public static class Keys
    {
        public static readonly HashSet<string> Held = new HashSet<string>(), Pressed = new HashSet<string>();
        public static float StickX;
    }

    public static class Input
    {
        static bool In(HashSet<string> keys, KeyCode key)
        {
#if ENABLE_LEGACY_INPUT_MANAGER
            return keys.Contains(key.ToString().ToLowerInvariant());
#else
            throw new InvalidOperationException("the old Input class is turned off");
#endif
        }

        public static bool GetKey(KeyCode key) { return In(Keys.Held, key); }
        public static bool GetKeyDown(KeyCode key) { return In(Keys.Pressed, key); }
        static float Between(KeyCode less, KeyCode more) { return (GetKey(more) ? 1 : 0) - (GetKey(less) ? 1 : 0); }

        public static float GetAxisRaw(string axisName)
        {
            return axisName == "Horizontal" ? Between(KeyCode.A, KeyCode.D) + Keys.StickX : Between(KeyCode.S, KeyCode.W);
        }
    }
}

#if CONTROLLER_FSM_INPUT_SYSTEM
namespace UnityEngine.InputSystem
{
    public enum InputActionType { Value, Button }

    public sealed class InputAction : IDisposable
    {
        readonly Dictionary<string, float> signs = new Dictionary<string, float>();
        bool enabled;

        public InputAction(string name = null, InputActionType type = InputActionType.Value) { }
        public void Enable() { enabled = true; }
        public void Disable() { enabled = false; }
        public void Dispose() { signs.Clear(); }
        public void AddBinding(string path) { With("Positive", path); }
        public InputAction AddCompositeBinding(string composite) { return this; }

        public InputAction With(string name, string binding)
        {
            if (enabled) throw new InvalidOperationException("bindings cannot change while the action is enabled");
            signs[binding.Replace("<Keyboard>/", "").ToLowerInvariant()] = name == "Negative" ? -1 : 1;
            return this;
        }

        public bool IsPressed() { return enabled && Keys.Held.Overlaps(signs.Keys); }
        public bool WasPressedThisFrame() { return enabled && Keys.Pressed.Overlaps(signs.Keys); }

        public T ReadValue<T>() where T : struct
        {
            float stick = signs.ContainsKey("<gamepad>/leftstick/x") ? Keys.StickX : 0;
            return (T)(object)(enabled ? stick + signs.Where(sign => Keys.Held.Contains(sign.Key)).Sum(sign => sign.Value) : 0);
        }
    }
}
#endif
