using System;
using System.Collections.Generic;
using UnityEngine;

namespace ControllerFsm
{
    /// <summary>A platformer character. Platformer Input gives it keys, or a script of yours does.</summary>
    [AddComponentMenu("Platformer/Platformer Body 2D"), DisallowMultipleComponent]
    [RequireComponent(typeof(Rigidbody2D), typeof(BoxCollider2D))]
    public sealed class PlatformerBody2D : MonoBehaviour
    {
        const float SmallestSide = 0.25f;

        [Tooltip("The layers that it stands on and is stopped by. Triggers and its own colliders never count.")]
        public LayerMask solid = Physics2D.DefaultRaycastLayers;
        [Tooltip("The layers whose triggers are ladders.")]
        public LayerMask ladders;
        [Tooltip("The steepest ground, in degrees. It slides down anything steeper."), Range(0, 70)]
        public float maxSlope = 50;
        [Tooltip("The share of the collider's height that is left in a crouch."), Range(0.4f, 1)]
        public float crouchHeight = 0.5f;
        [Tooltip("A controller's TOML file, named *.toml.txt, with moves of your own.")]
        public TextAsset controllerFile;
        [Tooltip("Take the tuning from that file too, and not from the Inspector.")]
        public bool tuningFromFile;
        public PlatformerTuning tuning = new PlatformerTuning();
        public PlatformerEvents events = new PlatformerEvents();

        readonly Dictionary<int, string> paths = new Dictionary<int, string>();
        Rigidbody2D body;
        BoxCollider2D box;
        PhysicsWorld world;
        Character character;
        InputLatch latch;
        string fileInUse;
        Vector2 standingSize, standingOffset;
        bool edited;

        /// <summary>For Launch, Reset, Save and the rest. Null until first enabled, or if the settings were refused.</summary>
        public PlatformerController Controller { get; private set; }

        /// <summary>The direction held, each part from -1 to 1. Any value but zero counts as held.</summary>
        public Vector2 Direction { get; set; }

        public Step LastStep => character == null ? new Step() : character.Last;

        /// <summary>The path of the state or own move, such as "Airborne/Jump".</summary>
        public string StatePath => PathOf(LastStep.State);

        /// <summary>After each step, and before `events`.</summary>
        public event Action<Step> Stepped;

        /// <summary>Holds or lets go of "jump", "dash", "grab" or a button of your own moves. Going down is a press.</summary>
        public void SetButton(string name, bool held)
        {
            RequireController();
            latch.SetButton(name, held, Time.timeScale == 0 || !isActiveAndEnabled);
        }

        /// <summary>Turns a sensor of your own moves on or off. A step sees it even if it is turned off again at once.</summary>
        public void SetSensor(string name, bool on)
        {
            RequireController();
            latch.SetSensor(name, on);
        }

        /// <summary>Puts the object somewhere else, keeping its state and velocity.</summary>
        public void Teleport(Vector2 position)
        {
            RequireController();
            transform.position = new Vector3(position.x, position.y, transform.position.z);
            body.position = position;
            // Replaces the move that this step may already have asked for.
            body.MovePosition(position);
            character.Teleported();
        }

        /// <summary>
        /// Takes up a script's changes to the tuning or the file. Another file makes a new Controller. A mistake throws
        /// an ArgumentException, and changes nothing.
        /// </summary>
        public void ApplySettings()
        {
            string file = controllerFile == null ? "" : controllerFile.text;
            using (Config config = Config.FromToml(file))
            {
                if (!tuningFromFile) tuning.WriteTo(config);
                if (Controller != null && file == fileInUse) Controller.SetConfig(config);
                else Adopt(new PlatformerController(config));
            }
            fileInUse = file;
        }

        void Adopt(PlatformerController controller)
        {
            Controller?.Dispose();
            Controller = controller;
            body = GetComponent<Rigidbody2D>();
            box = GetComponent<BoxCollider2D>();
            if (LastStep.Has(StepFlags.Crouched)) FitCollider(1);
            world = new PhysicsWorld(body);
            character = new Character(world);
            latch = new InputLatch(controller);
            paths.Clear();
        }

        void RequireController()
        {
            if (Controller == null)
                throw new InvalidOperationException(name + " has no controller: it was never enabled, or its settings were refused");
        }

        string PathOf(State state)
        {
            RequireController();
            string path;
            if (!paths.TryGetValue((int)state, out path)) paths[(int)state] = path = Controller.StatePath(state);
            return path;
        }

        void ApplyOrReport()
        {
            edited = false;
            try { ApplySettings(); }
            catch (ArgumentException error) { Debug.LogError(name + ": " + error.Message, this); }
            catch (DllNotFoundException)
            {
                Debug.LogError("The package's Plugins folder has no controller_fsm_c library for this platform.", this);
            }
            if (solid.value == 0) Debug.LogWarning(name + ": Solid has no layers, so it will fall through everything.", this);
        }

        void OnEnable()
        {
            // The casts do the colliding. The body only takes the collider along, for triggers and other bodies.
            body = GetComponent<Rigidbody2D>();
            body.bodyType = RigidbodyType2D.Kinematic;
            body.useFullKinematicContacts = true;
            body.collisionDetectionMode = CollisionDetectionMode2D.Continuous;
            body.interpolation = RigidbodyInterpolation2D.Interpolate;
            if (Controller == null) ApplyOrReport();
            else character.Teleported();
        }

        // Unity may call this off the main thread, so the work waits for the next step.
        void OnValidate() { edited = true; }

        void OnDestroy()
        {
            Controller?.Dispose();
            Controller = null;
        }

        void FixedUpdate()
        {
            if (edited) ApplyOrReport();
            if (Controller == null) return;
            if (!LastStep.Has(StepFlags.Crouched))
            {
                standingSize = box.size;
                standingOffset = box.offset;
            }
            Vector3 scale = transform.lossyScale;
            var size = new Vector2(Math.Abs(standingSize.x * scale.x), Math.Abs(standingSize.y * scale.y));
            if (size.x < SmallestSide || size.y < SmallestSide)
            {
                Debug.LogError(name + ": the Box Collider 2D must be at least 0.25 units each way.", this);
                enabled = false;
                return;
            }
            var toFeet = new Vector2(standingOffset.x * scale.x, standingOffset.y * scale.y - size.y / 2);
            Step step = Advance(size, toFeet);
            string from = PathOf(step.FromState), to = PathOf(step.State);
            Stepped?.Invoke(step);
            events.Raise(step, from, to);
        }

        Step Advance(Vector2 size, Vector2 toFeet)
        {
            world.SetLayers(solid, ladders);
            character.Size = PhysicsWorld.ToPlain(size);
            character.CrouchShare = Mathf.Clamp(crouchHeight, 0.4f, 1);
            character.Mover.MaxSlope = Mathf.Clamp(maxSlope, 0, 70) * Mathf.Deg2Rad;
            character.Mover.Feet = PhysicsWorld.ToPlain(body.position + toFeet);

            TickInput tick = latch.Take();
            tick.Dt = Time.fixedDeltaTime;
            tick.Axis = Direction.x;
            tick.AxisY = Direction.y;
            bool wasCrouched = LastStep.Has(StepFlags.Crouched);
            Step step = character.Step(Controller, tick);

            body.MovePosition(PhysicsWorld.ToUnity(character.Mover.Feet) - toFeet);
            if (step.Has(StepFlags.Crouched) != wasCrouched) FitCollider(wasCrouched ? 1 : character.CrouchShare);
            return step;
        }

        void FitCollider(float share)
        {
            box.size = new Vector2(standingSize.x, standingSize.y * share);
            box.offset = new Vector2(standingOffset.x, standingOffset.y - standingSize.y * (1 - share) / 2);
        }
    }
}
