using System.Collections.Generic;
using System.Numerics;

namespace ControllerFsm
{
    /// <summary>An upright box.</summary>
    struct Box
    {
        public Vector2 Center, Size;

        public static Box Between(float x, float width, float bottom, float top)
        {
            return new Box { Center = new Vector2(x, (bottom + top) / 2), Size = new Vector2(width, top - bottom) };
        }
    }

    /// <summary>What a moving box meets. With no collider, it met nothing.</summary>
    struct Hit
    {
        public object Collider;
        public float Distance;
        public Vector2 Normal;
        public bool OneWay;

        public bool Found => Collider != null;
    }

    /// <summary>All that the character asks of a physics engine. Its own colliders are never in an answer.</summary>
    interface IWorld
    {
        /// <summary>Replaces `hits` with what the box meets. One that it starts in has a distance of zero.</summary>
        void Cast(Box box, Vector2 direction, float distance, List<Hit> hits);

        /// <summary>Whether the box overlaps a solid collider, or with `oneWay`, a one-way platform.</summary>
        bool Overlaps(Box box, bool oneWay);

        /// <summary>Whether the box overlaps a ladder, and that ladder's bounds.</summary>
        bool FindLadder(Box box, out Box ladder);

        /// <summary>Where a hit's collider is now, or null if it cannot move or is gone.</summary>
        Vector2? PositionOf(object collider);
    }
}
