using System;
using System.Numerics;

namespace ControllerFsm
{
    /// <summary>Joins a controller to a box in a world: contacts in, displacement out.</summary>
    sealed class Character
    {
        /// <summary>A corner this near the top of the box is in reach of the hands.</summary>
        const float HandReach = 0.1f;

        readonly IWorld world;
        public readonly BoxMover Mover;
        /// <summary>The standing size, and the share of its height that a crouch leaves.</summary>
        public Vector2 Size;
        public float CrouchShare;

        public Step Last { get; private set; }

        bool landed;
        float lastRise;
        object platform;
        Vector2? platformWas;

        // Found before a step, and used after it.
        float? corner, ladderMiddle;
        bool ladderBelow;

        public Character(IWorld world)
        {
            this.world = world;
            Mover = new BoxMover(world);
        }

        /// <summary>Forgets what was touched, after the game has put the box somewhere else.</summary>
        public void Teleported()
        {
            landed = false;
            lastRise = 0;
            platformWas = null;
            Mover.OneWayLimit = float.PositiveInfinity;
        }

        /// <summary>`tick` has the time, the keys and the sensors. The contacts are added here.</summary>
        public Step Step(PlatformerController controller, TickInput tick)
        {
            Resize();
            Vector2 carried = (world.PositionOf(platform) - platformWas) ?? Vector2.Zero;
            Mover.Carry(carried, platform);
            tick.GroundVelocityX = carried.X / tick.Dt;
            tick.GroundVelocityY = carried.Y / tick.Dt;

            // With no way out it stands still, as if on ground, until the game moves it.
            bool free = Mover.PushOut();
            tick.Flags |= free ? Sense(controller, tick) : TickFlags.Ground;
            Last = controller.Step(tick);
            Resize();
            if (free) Move(Last);

            platform = Last.Has(StepFlags.Grounded) ? Mover.Floor(BoxMover.Touch, false).Collider : null;
            platformWas = world.PositionOf(platform);
            return Last;
        }

        void Resize() { Mover.Size = new Vector2(Size.X, Last.Has(StepFlags.Crouched) ? Size.Y * CrouchShare : Size.Y); }

        TickFlags Sense(PlatformerController controller, TickInput tick)
        {
            bool down = tick.AxisY < 0, climbing = Last.State == State.Ladder;
            bool ladder = SenseLadder(down);
            bool through = climbing ? ladder && ladderBelow : Last.DisplacementY > 0;
            Hit floor = Mover.Floor(0.6f * Size.Y, through);
            // The last step up a ladder may end a little above the platform at its top.
            float reach = climbing && !ladder ? Mover.Catch : BoxMover.Touch;
            bool ground = floor.Distance <= reach && Mover.RestsOn(floor);

            TickFlags flags = SenseWalls() | (ladder ? TickFlags.Ladder : 0);
            if (Mover.Probe(Vector2.UnitY, Size.Y - Mover.Size.Y + BoxMover.Touch).Found || climbing && AtLastRung())
                flags |= TickFlags.Ceiling;
            if (ground && down && (tick.Flags & TickFlags.JumpPressed) != 0 && floor.OneWay && !OnSolidGround())
            {
                Mover.OneWayLimit = Mover.Feet.Y - BoxMover.Touch;
                controller.ShutWindows();
                return flags & ~TickFlags.Ladder;
            }
            if (landed) flags |= TickFlags.Landing;
            if (ground) return flags | TickFlags.Ground;
            return Mover.IsGround(floor) ? flags | TickFlags.GroundNear : flags;
        }

        bool OnSolidGround() { return Mover.IsGround(Mover.Floor(BoxMover.Touch, true)); }

        TickFlags SenseWalls()
        {
            TickFlags flags = TickFlags.None;
            corner = null;
            for (int side = -1; side <= 1; side += 2)
            {
                Hit wall = Mover.Probe(new Vector2(side, 0), BoxMover.Touch);
                if (!wall.Found || Mover.IsGround(wall)) continue;
                flags |= side < 0 ? TickFlags.WallLeft : TickFlags.WallRight;
                // Over the whole of the last move, which a fast fall makes longer than the hands' reach.
                float now = Mover.Top, before = now - lastRise;
                corner = corner ?? Mover.Corner(side, Math.Min(now, before) - HandReach, Math.Max(now, before) + HandReach);
            }
            return corner == null ? flags : flags | TickFlags.Ledge;
        }

        Box Column(float bottom, float top)
        {
            return Box.Between(Mover.Feet.X, Size.X / 2, Mover.Feet.Y + bottom, Mover.Feet.Y + top);
        }

        bool SenseLadder(bool down)
        {
            Box below, ladder;
            ladderBelow = world.FindLadder(Column(-0.2f, -0.1f), out below);
            bool found = world.FindLadder(Column(BoxMover.Skin, Mover.Size.Y), out ladder);
            if (!found && down && ladderBelow && !OnSolidGround())
            {
                found = true;
                ladder = below;
            }
            // A wider collider is several ladders in one tile map, and its middle may be on none of them.
            ladderMiddle = found && ladder.Size.X <= 3 * Size.X ? ladder.Center.X : (float?)null;
            return found;
        }

        /// <summary>With no platform to step onto, climbing further would only drop the character back.</summary>
        bool AtLastRung()
        {
            Box unused;
            return !world.FindLadder(Column(Mover.Catch, Size.Y), out unused) && !world.Overlaps(Column(0, Size.Y), true);
        }

        void Move(Step step)
        {
            float from = Mover.Feet.Y, rise = step.DisplacementY;
            bool grounded = step.Has(StepFlags.Grounded), climbing = step.State == State.Ladder;
            if (climbing && ladderMiddle != null) Mover.Across(ladderMiddle.Value - Mover.Feet.X);
            if (step.State == State.Ledge && corner != null) rise = corner.Value - Mover.Top;

            if (rise > 0) Mover.Advance(Vector2.UnitY, rise);
            landed = Mover.Across(step.DisplacementX) && !grounded;
            if (rise < 0) landed |= Mover.Descend(-rise, climbing && ladderBelow);
            if (rise == 0 && grounded) Mover.Snap(step.DisplacementX);

            lastRise = Mover.Feet.Y - from;
            if (rise > 0 || landed || Mover.Top < Mover.OneWayLimit) Mover.OneWayLimit = float.PositiveInfinity;
        }
    }
}
