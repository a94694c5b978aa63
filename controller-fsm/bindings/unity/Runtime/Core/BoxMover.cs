using System;
using System.Collections.Generic;
using System.Numerics;

namespace ControllerFsm
{
    /// <summary>Moves a box by casting it along its whole path, so that it passes through nothing at any speed.</summary>
    sealed class BoxMover
    {
        /// <summary>How far inside the box its casts start. Unity counts colliders about 0.02 apart as overlapping.</summary>
        public const float Skin = 0.04f;
        /// <summary>A surface this near is touched.</summary>
        public const float Touch = 0.04f;

        static readonly Vector2[] WaysOut =
        {
            new Vector2(0, 1), new Vector2(-1, 0), new Vector2(1, 0), new Vector2(0, -1),
            new Vector2(-1, 1), new Vector2(1, 1), new Vector2(-1, -1), new Vector2(1, -1)
        };

        readonly IWorld world;
        readonly List<Hit> hits = new List<Hit>(16);

        /// <summary>The middle of the bottom edge.</summary>
        public Vector2 Feet;
        public Vector2 Size;
        /// <summary>The steepest ground, in radians.</summary>
        public float MaxSlope;
        /// <summary>One-way platforms above this height do not hold the box.</summary>
        public float OneWayLimit = float.PositiveInfinity;

        public BoxMover(IWorld world) { this.world = world; }

        public float Top => Feet.Y + Size.Y;

        /// <summary>A one-way platform holds feet that are this far into it, or a rising one would slip past them.</summary>
        public float Catch => Size.Y / 4;

        public bool IsGround(Hit hit) { return hit.Found && hit.Normal.Y >= Math.Cos(MaxSlope) - 0.001; }

        Box Inset(Vector2 feet, float by, float raised = 0)
        {
            float bottom = feet.Y + by + raised;
            return Box.Between(feet.X, Size.X - 2 * by, bottom, Math.Max(feet.Y + Size.Y - by, bottom + 0.01f));
        }

        bool IsFree(Vector2 feet) { return !world.Overlaps(Inset(feet, Skin / 2), false); }

        /// <summary>Puts a box that is in something solid in the nearest free place. False if none is near.</summary>
        public bool PushOut()
        {
            if (IsFree(Feet)) return true;
            for (float far = Skin / 4; far <= Math.Max(Size.X, Size.Y); far += Math.Max(Skin / 4, far / 8))
                foreach (Vector2 way in WaysOut)
                {
                    if (!IsFree(Feet + way * far)) continue;
                    Feet += way * far;
                    return true;
                }
            return false;
        }

        // A cast that starts in a collider reports a normal against its own direction, whichever that is. It says
        // nothing about the surface, so it is left out.
        static bool Opposes(Hit hit, Vector2 direction)
        {
            return hit.Distance > 0 && Vector2.Dot(hit.Normal, direction) < -0.01f;
        }

        /// <summary>From the inset box's distance to the whole box's.</summary>
        static float Room(Hit hit, Vector2 direction)
        {
            float inset = Skin * (Math.Abs(hit.Normal.X) + Math.Abs(hit.Normal.Y));
            return hit.Distance + inset / Vector2.Dot(hit.Normal, direction);
        }

        /// <summary>The first solid thing within `reach`.</summary>
        public Hit Probe(Vector2 direction, float reach, object except = null)
        {
            world.Cast(Inset(Feet, Skin), direction, reach + 4 * Skin, hits);
            var nearest = new Hit { Distance = reach };
            foreach (Hit hit in hits)
            {
                if (hit.OneWay || hit.Collider == except || !Opposes(hit, direction)) continue;
                float room = Math.Max(0, Room(hit, direction));
                if (room > nearest.Distance) continue;
                nearest = hit;
                nearest.Distance = room;
            }
            return nearest;
        }

        /// <summary>The first thing within `reach` below. Its distance is negative if the feet are in it.</summary>
        public Hit Floor(float reach, bool throughOneWay)
        {
            Vector2 down = -Vector2.UnitY;
            world.Cast(Inset(Feet, Skin, Catch), down, Catch + reach + 4 * Skin, hits);
            var nearest = new Hit { Distance = reach };
            float best = float.PositiveInfinity;
            foreach (Hit hit in hits)
            {
                if (!Opposes(hit, down)) continue;
                float drop = Room(hit, down) - Catch;
                if (hit.OneWay && (throughOneWay || !IsGround(hit) || Feet.Y - drop > OneWayLimit)) continue;
                // At the foot of a steep slope both are touched, and the ground must win.
                float rank = IsGround(hit) ? drop : Math.Max(0, drop) + Touch;
                if (drop > reach || rank >= best) continue;
                best = rank;
                nearest = hit;
                nearest.Distance = IsGround(hit) ? drop : Math.Max(0, drop);
            }
            return nearest;
        }

        /// <summary>Whether the box rests on this floor: it is ground, or too steep but with no way to slide down.</summary>
        public bool RestsOn(Hit floor) { return IsGround(floor) || floor.Found && Probe(Downhill(floor), Touch).Found; }

        static Vector2 Downhill(Hit slope)
        {
            return new Vector2(Math.Sign(slope.Normal.X) * slope.Normal.Y, -Math.Abs(slope.Normal.X));
        }

        /// <summary>Goes straight, as far as there is room.</summary>
        public Hit Advance(Vector2 direction, float distance)
        {
            if (!PushOut()) return new Hit();
            Hit hit = Probe(direction, distance);
            Feet += direction * hit.Distance;
            return hit;
        }

        /// <summary>Follows a platform that has already moved, and so may overlap the box.</summary>
        public void Carry(Vector2 by, object platform)
        {
            if (by.Y != 0) Shift(new Vector2(0, Math.Sign(by.Y)), Math.Abs(by.Y), platform);
            if (by.X != 0) Shift(new Vector2(Math.Sign(by.X), 0), Math.Abs(by.X), platform);
        }

        void Shift(Vector2 direction, float distance, object except)
        {
            Feet += direction * Probe(direction, distance, except).Distance;
        }

        /// <summary>Goes across, and up any slope at full speed across. True if it met one.</summary>
        public bool Across(float by)
        {
            float side = Math.Sign(by), left = Math.Abs(by);
            var direction = new Vector2(side, 0);
            bool metSlope = false;
            for (int bends = 0; bends < 4 && left > 0; bends++)
            {
                Hit hit = Advance(direction, left / Math.Abs(direction.X));
                if (!IsGround(hit)) break;
                left -= hit.Distance * Math.Abs(direction.X);
                direction = new Vector2(hit.Normal.Y, -hit.Normal.X) * side;
                metSlope = true;
            }
            return metSlope;
        }

        /// <summary>Goes down, sliding on what is too steep. True if ground stopped it.</summary>
        public bool Descend(float by, bool throughOneWay)
        {
            if (!PushOut()) return false;
            Hit floor = Floor(by, throughOneWay);
            SettleOn(floor);
            if (!floor.Found || IsGround(floor)) return floor.Found;
            return IsGround(Advance(Downhill(floor), (by - floor.Distance) / Math.Abs(floor.Normal.X)));
        }

        /// <summary>Keeps to the ground after going `across`, or running downhill would be a string of falls.</summary>
        public void Snap(float across)
        {
            if (!PushOut()) return;
            Hit floor = Floor(Math.Max(Catch, Math.Abs(across) * (float)Math.Tan(MaxSlope) + Touch), false);
            if (IsGround(floor)) SettleOn(floor);
        }

        void SettleOn(Hit floor)
        {
            if (floor.Distance < 0) Advance(Vector2.UnitY, -floor.Distance);
            else Feet.Y -= floor.Distance;
        }

        /// <summary>The height of a wall's top corner on this side, between two heights, with room above it.</summary>
        public float? Corner(float side, float low, float high)
        {
            Box hand = Box.Between(Feet.X + side * (Size.X / 2 + Touch + Skin), Skin, high, high + Skin);
            // From inside a wall of tiles, the cast would find the seam between two of them.
            if (world.Overlaps(hand, false)) return null;
            world.Cast(hand, -Vector2.UnitY, high - low, hits);
            float? corner = null;
            foreach (Hit hit in hits)
                if (!hit.OneWay && hit.Distance > 0 && IsGround(hit) && !(corner > high - hit.Distance))
                    corner = high - hit.Distance;
            return corner;
        }
    }
}
