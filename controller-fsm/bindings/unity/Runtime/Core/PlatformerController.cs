// The native library, for any C# program. This file needs no other, and no unsafe code. Step allocates nothing.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace ControllerFsm
{
    /// <summary>What is pressed and what is touched during one step.</summary>
    [Flags]
    public enum TickFlags : uint
    {
        None = 0, JumpPressed = 1, JumpHeld = 2, DashPressed = 4, Ground = 8, GroundNear = 16, Ceiling = 32,
        WallLeft = 64, WallRight = 128, Landing = 256, Ladder = 512, Ledge = 1024
    }

    /// <summary>Buttons other than jump and dash. FindButton gives those of the game's own moves.</summary>
    [Flags]
    public enum MoveButtons : ulong
    {
        None = 0, Grab = 1
    }

    /// <summary>What the game reports for its own moves, such as a hit or water. FindSensor gives each.</summary>
    [Flags]
    public enum MoveSensors : ulong
    {
        None = 0
    }

    /// <summary>All that one step can be given. What is left at zero is off.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TickInput
    {
        internal uint Size;
        public float Dt, Axis;
        public TickFlags Flags;
        public MoveButtons ButtonsPressed, ButtonsHeld;
        public MoveSensors Sensors;
        /// <summary>How far up (1) or down (-1) is held.</summary>
        public float AxisY;
        /// <summary>How the ground is moving, for jump.lift_time.</summary>
        public float GroundVelocityX, GroundVelocityY;
        internal uint Reserved;
    }

    /// <summary>What holds, and what happened, in one step.</summary>
    [Flags]
    public enum StepFlags : uint
    {
        None = 0, Grounded = 1, Jumped = 2, Landed = 4, Dashed = 8, DashEnded = 16, Launched = 32,
        JumpRefused = 64, DashRefused = 128, MoveRefused = 256, Crouched = 512
    }

    /// <summary>
    /// The same numbers as the exported Animator's "state" parameter. The game's own moves count up from Own,
    /// in the order of the file.
    /// </summary>
    public enum State
    {
        Idle = 0, Run = 1, Jump = 2, Fall = 3, Dashing = 4, WallSlide = 5, Climb = 6, Crouch = 7, Ladder = 8,
        Ledge = 9, Own = 100
    }

    /// <summary>Why the state changed.</summary>
    public enum Cause
    {
        None = 0, Move = 1, Stop = 2, Jump = 3, CoyoteJump = 4, BufferedJump = 5, AirJump = 6,
        WalkedOff = 7, Apex = 8, Ceiling = 9, Landed = 10, Dash = 11, DashEnded = 12, Launch = 13,
        Resume = 14, Reset = 15, WallGrabbed = 16, WallReleased = 17, WallJump = 18, WallCoyoteJump = 19,
        DashJump = 20, Climb = 21, Exhausted = 22, Crouch = 23, Stand = 24, LadderGrabbed = 25,
        LadderLeft = 26, LadderJump = 27, LedgeGrabbed = 28, LedgeClimbed = 29, LedgeDropped = 30,
        LedgeJump = 31, MoveStarted = 32, MoveEnded = 33
    }

    /// <summary>Why a press came to nothing.</summary>
    public enum RefusalReason
    {
        None = 0, TooLate = 1, NoGround = 2, Dashing = 3, CoolingDown = 4, Disabled = 5, Replaced = 6,
        Cancelled = 7, NoCharges = 8, InAir = 9, SameWall = 10, NoRoom = 11, NoStamina = 12, Busy = 13,
        NotNow = 14
    }

    /// <summary>A press that came to nothing, unless the reason is None.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Refusal
    {
        public RefusalReason Reason;
        /// <summary>With TooLate, by how much. With CoolingDown, how long is left.</summary>
        public float Seconds;
    }

    /// <summary>A timer that TimeLeft can read.</summary>
    public enum ControllerTimer
    {
        Coyote = 0, Buffer = 1, Dash = 2, Cooldown = 3, WallCoyote = 4, SteeringLock = 5, DashBuffer = 6,
        Regrab = 7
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
        /// <summary>The state that was left. With Cause.None, it equals State.</summary>
        public State FromState;
        public Refusal JumpRefusal, DashRefusal, MoveRefusal;

        // Enum.HasFlag allocates on older runtimes.
        public bool Has(StepFlags flag) { return (Flags & flag) != 0; }
    }

    /// <summary>Tuning and own moves. A mistake throws an ArgumentException that says what is allowed.</summary>
    public sealed class Config : SafeHandle
    {
        public Config() : base(IntPtr.Zero, true) { SetHandle(Native.cfsm_config_new()); }

        Config(IntPtr made) : base(IntPtr.Zero, true) { SetHandle(made); }

        /// <summary>Reads the text of a controller's TOML file, [[moves]] included.</summary>
        public static Config FromToml(string text)
        {
            IntPtr made;
            Native.Check(Native.cfsm_config_from_toml(Native.Utf8(text, "text"), out made));
            return new Config(made);
        }

        public Config Set(string field, float value)
        {
            Native.Check(Native.cfsm_config_set(this, field == null ? null : Native.Utf8(field, nameof(field)), value));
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
        static readonly uint TickSize = (uint)Marshal.SizeOf(typeof(TickInput));
        static readonly uint StepSize = (uint)Marshal.SizeOf(typeof(Step));

        public PlatformerController(Config config) : base(IntPtr.Zero, true)
        {
            IntPtr made;
            Native.Check(Native.cfsm_new(config, out made));
            SetHandle(made);
        }

        public Step Step(float dt, float axis, TickFlags flags)
        {
            return Step(new TickInput { Dt = dt, Axis = axis, Flags = flags });
        }

        public Step Step(TickInput tick)
        {
            tick.Size = TickSize;
            var step = new Step { Size = StepSize };
            Native.Check(Native.cfsm_step(this, ref tick, ref step));
            return step;
        }

        public void Launch(float x, float y) { Native.Check(Native.cfsm_launch(this, x, y)); }
        public void Resume(float x, float y) { Native.Check(Native.cfsm_resume(this, x, y)); }
        public void Reset() { Native.Check(Native.cfsm_reset(this)); }
        public void ShutWindows() { Native.Check(Native.cfsm_shut_windows(this)); }
        public void Impulse(float x, float y) { Native.Check(Native.cfsm_impulse(this, x, y)); }
        public void Refill() { Native.Check(Native.cfsm_refill(this)); }
        public void SetConfig(Config config) { Native.Check(Native.cfsm_set_config(this, config)); }
        public void CopyFrom(PlatformerController other) { Native.Check(Native.cfsm_copy(this, other)); }

        /// <summary>All of the controller, with its config and own moves, for a saved game.</summary>
        public byte[] Save()
        {
            uint size;
            Native.Check(Native.cfsm_save_size(this, out size));
            var saved = new byte[size];
            Native.Check(Native.cfsm_save(this, saved, size));
            return saved;
        }

        /// <summary>Continues exactly as the saved controller would. Damaged bytes throw, and change nothing.</summary>
        public void Restore(byte[] saved)
        {
            if (saved == null) throw new ArgumentNullException(nameof(saved));
            if (saved.Length == 0) throw new ArgumentException("it is empty", nameof(saved));
            Native.Check(Native.cfsm_restore(this, saved, (uint)saved.Length));
        }

        /// <summary>The button that the game's own moves call by this name. Look it up once, and keep it.</summary>
        public MoveButtons FindButton(string name)
        {
            MoveButtons button;
            Native.Check(Native.cfsm_find_button(this, Native.Utf8(name, "name"), out button));
            return button;
        }

        /// <summary>The sensor that the game's own moves call by this name.</summary>
        public MoveSensors FindSensor(string name)
        {
            MoveSensors sensor;
            Native.Check(Native.cfsm_find_sensor(this, Native.Utf8(name, "name"), out sensor));
            return sensor;
        }

        /// <summary>The state or own move with this path or name, such as "Combo/Hit1" or "Hit1".</summary>
        public State FindState(string name)
        {
            State state;
            Native.Check(Native.cfsm_find_state(this, Native.Utf8(name, "name"), out state));
            return state;
        }

        /// <summary>The path of a state or own move, such as "Airborne/Jump". It allocates.</summary>
        public string StatePath(State state)
        {
            var path = new byte[Native.PathSize];
            Native.Check(Native.cfsm_state_path(this, state, path, Native.PathSize));
            return Encoding.UTF8.GetString(path, 0, Array.IndexOf(path, (byte)0));
        }

        /// <summary>In seconds, or null if the timer is not running.</summary>
        public float? TimeLeft(ControllerTimer timer)
        {
            float seconds;
            Native.Check(Native.cfsm_time_left(this, timer, out seconds));
            return seconds < 0 ? (float?)null : seconds;
        }

        public int AirJumpsLeft()
        {
            int count;
            Native.Check(Native.cfsm_air_jumps_left(this, out count));
            return count;
        }

        /// <summary>Null if dash.charges sets no limit.</summary>
        public int? DashesLeft()
        {
            int count;
            Native.Check(Native.cfsm_dashes_left(this, out count));
            return count < 0 ? (int?)null : count;
        }

        /// <summary>In seconds, or null if wall.stamina sets no limit.</summary>
        public float? StaminaLeft()
        {
            float seconds;
            Native.Check(Native.cfsm_stamina_left(this, out seconds));
            return seconds < 0 ? (float?)null : seconds;
        }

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
        const int BadConfig = 2, Unknown = 5, NotFinite = 6, BadSave = 7;
        internal const uint PathSize = 64;

        // The marshaller's own strings use the system's code page on Windows.
        internal static byte[] Utf8(string text, string parameter)
        {
            if (text == null) throw new ArgumentNullException(parameter);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("it holds a zero character", parameter);
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        static string LastError()
        {
            IntPtr text = cfsm_last_error();
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        internal static void Check(int status)
        {
            if (status == 0) return;
            string cause = LastError();
            if (status == BadConfig || status == Unknown || status == NotFinite || status == BadSave)
                throw new ArgumentException(cause);
            throw new InvalidOperationException(cause);
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr cfsm_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr cfsm_config_new();
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cfsm_config_free(IntPtr config);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_config_set(Config config, byte[] name, float value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_new(Config config, out IntPtr made);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cfsm_free(IntPtr controller);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_step(PlatformerController controller, ref TickInput tick, ref Step step);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_copy(PlatformerController to, PlatformerController from);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_save_size(PlatformerController controller, out uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_save(PlatformerController controller, [Out] byte[] bytes, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_restore(PlatformerController controller, byte[] bytes, uint size);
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
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_config_from_toml(byte[] text, out IntPtr made);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_impulse(PlatformerController controller, float x, float y);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_refill(PlatformerController controller);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_find_button(PlatformerController controller, byte[] name, out MoveButtons bit);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_find_sensor(PlatformerController controller, byte[] name, out MoveSensors bit);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_find_state(PlatformerController controller, byte[] name, out State state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_state_path(PlatformerController controller, State state, [Out] byte[] path, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_time_left(PlatformerController controller, ControllerTimer timer, out float seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_air_jumps_left(PlatformerController controller, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_dashes_left(PlatformerController controller, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int cfsm_stamina_left(PlatformerController controller, out float seconds);
    }
}
