using System.Collections.Generic;

namespace ControllerFsm
{
    /// <summary>Carries buttons and sensors, by name, from frames to steps. Each press reaches exactly one step.</summary>
    sealed class InputLatch
    {
        sealed class Button
        {
            public TickFlags PressedFlag, HeldFlag;
            public MoveButtons Bit;
            public bool Held;
            public int Presses;
        }

        readonly PlatformerController controller;
        readonly Dictionary<string, Button> buttons = new Dictionary<string, Button>
        {
            { "jump", new Button { PressedFlag = TickFlags.JumpPressed, HeldFlag = TickFlags.JumpHeld } },
            { "dash", new Button { PressedFlag = TickFlags.DashPressed } }
        };
        readonly Dictionary<string, MoveSensors> sensors = new Dictionary<string, MoveSensors>();
        MoveSensors on, unseen;

        public InputLatch(PlatformerController controller) { this.controller = controller; }

        /// <summary>A press made while `paused` is dropped, or it would fire when play resumes.</summary>
        public void SetButton(string name, bool held, bool paused)
        {
            Button button;
            if (!buttons.TryGetValue(name, out button)) buttons[name] = button = new Button { Bit = controller.FindButton(name) };
            if (held && !button.Held && !paused) button.Presses++;
            button.Held = held;
        }

        public void SetSensor(string name, bool isOn)
        {
            MoveSensors sensor;
            if (!sensors.TryGetValue(name, out sensor)) sensors[name] = sensor = controller.FindSensor(name);
            on = isOn ? on | sensor : on & ~sensor;
            unseen |= isOn ? sensor : 0;
        }

        /// <summary>What is held now, and the oldest waiting press of each button.</summary>
        public TickInput Take()
        {
            var tick = new TickInput { Sensors = on | unseen };
            unseen = MoveSensors.None;
            foreach (Button button in buttons.Values)
            {
                if (button.Held)
                {
                    tick.Flags |= button.HeldFlag;
                    tick.ButtonsHeld |= button.Bit;
                }
                if (button.Presses == 0) continue;
                button.Presses--;
                tick.Flags |= button.PressedFlag;
                tick.ButtonsPressed |= button.Bit;
            }
            return tick;
        }
    }
}
