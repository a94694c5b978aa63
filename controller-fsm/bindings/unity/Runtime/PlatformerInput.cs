#if ENABLE_INPUT_SYSTEM && CONTROLLER_FSM_INPUT_SYSTEM
#define USE_INPUT_SYSTEM
#endif
using System;
using System.Collections.Generic;
using UnityEngine;
#if USE_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace ControllerFsm
{
    /// <summary>
    /// Gives the player's keys to a Platformer Body 2D. It uses the Input System where the project has that turned on,
    /// since the old Input class may then throw.
    /// </summary>
    [AddComponentMenu("Platformer/Platformer Input"), DisallowMultipleComponent]
    [RequireComponent(typeof(PlatformerBody2D))]
    public sealed class PlatformerInput : MonoBehaviour
    {
        /// <summary>One button. It keeps both systems' settings, so a project can change from one to the other.</summary>
        [Serializable]
        public sealed class Binding
        {
            [Tooltip("jump, dash, grab, or a button of your own moves.")]
            public string button;
            [Tooltip("For the Input System: control paths, such as <Keyboard>/space.")]
            public string[] controls = Array.Empty<string>();
            [Tooltip("For the old Input Manager.")]
            public KeyCode[] keys = Array.Empty<KeyCode>();
#if USE_INPUT_SYSTEM
            [NonSerialized] internal InputAction Action;
#endif
        }

        [Tooltip("A stick counts as let go while it is nearer the middle than this."), Range(0, 0.9f)]
        public float deadZone = 0.3f;
        public Binding[] buttons =
        {
            Bind("jump", "<Keyboard>/space", "<Gamepad>/buttonSouth", KeyCode.Space, KeyCode.JoystickButton0),
            Bind("dash", "<Keyboard>/leftShift", "<Gamepad>/buttonWest", KeyCode.LeftShift, KeyCode.JoystickButton2),
            Bind("grab", "<Keyboard>/z", "<Gamepad>/rightShoulder", KeyCode.Z, KeyCode.JoystickButton5)
        };

        readonly List<Binding> inUse = new List<Binding>();
        PlatformerBody2D body;
        PlatformerController boundTo;

        static Binding Bind(string button, string key, string pad, params KeyCode[] keys)
        {
            return new Binding { button = button, controls = new[] { key, pad }, keys = keys };
        }

        void OnEnable() { body = GetComponent<PlatformerBody2D>(); }

        void OnDisable()
        {
            body.Direction = Vector2.zero;
            if (boundTo != null && boundTo == body.Controller)
                foreach (Binding binding in inUse) body.SetButton(binding.button, false);
            Unbind();
        }

        void Update()
        {
            if (body.Controller == null) return;
            if (boundTo != body.Controller) BindAll();
            Vector2 held = ReadDirection();
            body.Direction = new Vector2(Math.Abs(held.x) < deadZone ? 0 : held.x, Math.Abs(held.y) < deadZone ? 0 : held.y);
            foreach (Binding binding in inUse)
            {
                // A key may go down and up again, or up and down again, within one frame.
                if (WentDown(binding))
                {
                    body.SetButton(binding.button, false);
                    body.SetButton(binding.button, true);
                }
                body.SetButton(binding.button, IsDown(binding));
            }
        }

        void BindAll()
        {
            Unbind();
            boundTo = body.Controller;
            foreach (Binding binding in buttons)
            {
                try
                {
                    body.SetButton(binding.button, false);
                    inUse.Add(binding);
                }
                catch (ArgumentException error) { Debug.LogError(name + ": " + error.Message, this); }
            }
            Open();
        }

        void Unbind()
        {
            if (boundTo != null) Close();
            inUse.Clear();
            boundTo = null;
        }

#if USE_INPUT_SYSTEM
        InputAction across, upward;

        static InputAction Axis(string axis, string less, string lessArrow, string more, string moreArrow)
        {
            var action = new InputAction(type: InputActionType.Value);
            action.AddCompositeBinding("1DAxis")
                .With("Negative", "<Keyboard>/" + less).With("Negative", "<Keyboard>/" + lessArrow)
                .With("Positive", "<Keyboard>/" + more).With("Positive", "<Keyboard>/" + moreArrow);
            action.AddBinding("<Gamepad>/leftStick/" + axis);
            action.AddBinding("<Gamepad>/dpad/" + axis);
            action.Enable();
            return action;
        }

        void Open()
        {
            across = Axis("x", "a", "leftArrow", "d", "rightArrow");
            upward = Axis("y", "s", "downArrow", "w", "upArrow");
            foreach (Binding binding in inUse)
            {
                binding.Action = new InputAction(type: InputActionType.Button);
                foreach (string control in binding.controls) binding.Action.AddBinding(control);
                binding.Action.Enable();
            }
        }

        void Close()
        {
            Discard(across);
            Discard(upward);
            foreach (Binding binding in inUse) Discard(binding.Action);
        }

        static void Discard(InputAction action)
        {
            action.Disable();
            action.Dispose();
        }

        Vector2 ReadDirection() { return new Vector2(across.ReadValue<float>(), upward.ReadValue<float>()); }
        static bool WentDown(Binding binding) { return binding.Action.WasPressedThisFrame(); }
        static bool IsDown(Binding binding) { return binding.Action.IsPressed(); }
#elif ENABLE_LEGACY_INPUT_MANAGER
        // The Input Manager needs no setting up.
        static void Open() { }
        static void Close() { }

        static Vector2 ReadDirection() { return new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical")); }
        static bool WentDown(Binding binding) { return Array.Exists(binding.keys, key => Input.GetKeyDown(key)); }
        static bool IsDown(Binding binding) { return Array.Exists(binding.keys, key => Input.GetKey(key)); }
#else
        void Open()
        {
            Debug.LogError("No keys can be read: install the Input System package, 1.1 or later, or turn on the old Input Manager.", this);
        }

        static void Close() { }

        static Vector2 ReadDirection() { return Vector2.zero; }
        static bool WentDown(Binding binding) { return false; }
        static bool IsDown(Binding binding) { return false; }
#endif
    }
}
