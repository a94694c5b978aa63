// Drop this file into a Unity project, with the native library under Assets/Plugins. It needs no unsafe
// code, and allocates nothing in Step.
using System;
using System.Runtime.InteropServices;

namespace ControllerFsm
{
    /// <summary>What is pressed and what is touched during one step.</summary>
    [Flags]
    public enum TickFlags : uint
    {
        None = 0, JumpPressed = 1, JumpHeld = 2, DashPressed = 4, Ground = 8, GroundNear = 16, Ceiling = 32,
        WallLeft = 64, WallRight = 128
    }

    /// <summary>What holds, and what happened, in one step.</summary>
    [Flags]
    public enum StepFlags : uint
    {
        None = 0, Grounded = 1, Jumped = 2, Landed = 4, Dashed = 8, DashEnded = 16, Launched = 32,
        JumpRefused = 64, DashRefused = 128
    }

    /// <summary>The same numbers as the exported Animator's "state" parameter.</summary>
    public enum State
    {
        Idle = 0, Run = 1, Jump = 2, Fall = 3, Dashing = 4, WallSlide = 5
    }

    /// <summary>Why the state changed.</summary>
    public enum Cause
    {
        None = 0, Move = 1, Stop = 2, Jump = 3, CoyoteJump = 4, BufferedJump = 5, AirJump = 6,
        WalkedOff = 7, Apex = 8, Ceiling = 9, Landed = 10, Dash = 11, DashEnded = 12, Launch = 13,
        Resume = 14, Reset = 15, WallGrabbed = 16, WallReleased = 17, WallJump = 18, WallCoyoteJump = 19
    }

    /// <summary>The end of one tick. Move the body by the displacement.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Step
    {
        internal uint Size;
        public State State;
        public Cause Cause;
        public StepFlags Flags;
        public float DisplacementX, DisplacementY, VelocityX, VelocityY, Axis, Facing, LandingSpeed;

        // Enum.HasFlag allocates on older runtimes.
        public bool Has(StepFlags flag) { return (Flags & flag) != 0; }
    }

    /// <summary>Tuning. A bad name or value throws an ArgumentException that says what is allowed.</summary>
    public sealed class Config : SafeHandle
    {
        public Config() : base(IntPtr.Zero, true) { SetHandle(Native.cfsm_config_new()); }

        public Config Set(string field, float value)
        {
            Native.Check(Native.cfsm_config_set(this, field, value));
            return this;
        }

        public Config Set(string field, bool on) { return Set(field, on ? 1f : 0f); }

        public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

        protected override bool ReleaseHandle()
        {
            Native.cfsm_config_free(handle);
            return true;
        }
    }

    /// <summary>One character. Up is +y.</summary>
    public sealed class PlatformerController : SafeHandle
    {
        static readonly uint TickSize = (uint)Marshal.SizeOf(typeof(Native.Tick));
        static readonly uint StepSize = (uint)Marshal.SizeOf(typeof(Step));

        public PlatformerController(Config config) : base(IntPtr.Zero, true)
        {
            IntPtr made;
            Native.Check(Native.cfsm_new(config, out made));
            SetHandle(made);
        }

        public Step Step(float dt, float axis, TickFlags flags)
        {
            var tick = new Native.Tick { Size = TickSize, Dt = dt, Axis = axis, Flags = flags };
            var step = new Step { Size = StepSize };
            Native.Check(Native.cfsm_step(this, ref tick, ref step));
            return step;
        }

        public void Launch(float x, float y) { Native.Check(Native.cfsm_launch(this, x, y)); }
        public void Resume(float x, float y) { Native.Check(Native.cfsm_resume(this, x, y)); }
        public void Reset() { Native.Check(Native.cfsm_reset(this)); }
        public void ShutWindows() { Native.Check(Native.cfsm_shut_windows(this)); }
        public void SetConfig(Config config) { Native.Check(Native.cfsm_set_config(this, config)); }
        public void CopyFrom(PlatformerController other) { Native.Check(Native.cfsm_copy(this, other)); }

        public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

        protected override bool ReleaseHandle()
        {
            Native.cfsm_free(handle);
            return true;
        }
    }

    static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "controller_fsm_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        const int BadConfig = 2;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Tick
        {
            internal uint Size;
            internal float Dt, Axis;
            internal TickFlags Flags;
        }

        internal static void Check(int status)
        {
            if (status == 0) return;
            string cause = Marshal.PtrToStringAnsi(cfsm_last_error());
            if (status == BadConfig) throw new ArgumentException(cause);
            throw new InvalidOperationException(cause);
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr cfsm_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr cfsm_config_new();
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cfsm_config_free(IntPtr config);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_config_set(Config config, string name, float value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_new(Config config, out IntPtr made);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cfsm_free(IntPtr controller);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_step(PlatformerController controller, ref Tick tick, ref Step step);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_copy(PlatformerController to, PlatformerController from);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_set_config(PlatformerController controller, Config config);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_launch(PlatformerController controller, float x, float y);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_resume(PlatformerController controller, float x, float y);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_reset(PlatformerController controller);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_shut_windows(PlatformerController controller);
    }
}
