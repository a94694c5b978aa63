using System.Collections.Generic;
using UnityEngine;
using PlainVector = System.Numerics.Vector2;

namespace ControllerFsm
{
    /// <summary>Answers the character's questions from Unity's 2D physics.</summary>
    sealed class PhysicsWorld : IWorld
    {
        readonly Rigidbody2D own;
        readonly List<RaycastHit2D> found = new List<RaycastHit2D>(16);
        readonly List<Collider2D> overlapping = new List<Collider2D>(16);
        ContactFilter2D solid, ladders;

        public PhysicsWorld(Rigidbody2D own) { this.own = own; }

        public static Vector2 ToUnity(PlainVector vector) { return new Vector2(vector.X, vector.Y); }
        public static PlainVector ToPlain(Vector2 vector) { return new PlainVector(vector.x, vector.y); }

        public void SetLayers(LayerMask solidLayers, LayerMask ladderLayers)
        {
            solid.SetLayerMask(solidLayers);
            ladders.SetLayerMask(ladderLayers);
            ladders.useTriggers = true;
        }

        static bool IsOneWay(Collider2D collider)
        {
            PlatformEffector2D effector;
            return collider.usedByEffector && collider.TryGetComponent(out effector) && effector.enabled && effector.useOneWay;
        }

        public void Cast(Box box, PlainVector direction, float distance, List<Hit> hits)
        {
            hits.Clear();
            int count = Physics2D.BoxCast(ToUnity(box.Center), ToUnity(box.Size), 0, ToUnity(direction), solid, found, distance);
            for (int i = 0; i < count; i++)
            {
                Collider2D collider = found[i].collider;
                if (collider.attachedRigidbody == own) continue;
                hits.Add(new Hit
                {
                    Collider = collider, Distance = found[i].distance, Normal = ToPlain(found[i].normal),
                    OneWay = IsOneWay(collider)
                });
            }
        }

        public bool Overlaps(Box box, bool oneWay)
        {
            int count = Physics2D.OverlapBox(ToUnity(box.Center), ToUnity(box.Size), 0, solid, overlapping);
            for (int i = 0; i < count; i++)
                if (overlapping[i].attachedRigidbody != own && IsOneWay(overlapping[i]) == oneWay) return true;
            return false;
        }

        public bool FindLadder(Box box, out Box ladder)
        {
            ladder = new Box();
            int count = Physics2D.OverlapBox(ToUnity(box.Center), ToUnity(box.Size), 0, ladders, overlapping);
            for (int i = 0; i < count; i++)
            {
                if (!overlapping[i].isTrigger || overlapping[i].attachedRigidbody == own) continue;
                Bounds bounds = overlapping[i].bounds;
                ladder = new Box { Center = ToPlain(bounds.center), Size = ToPlain(bounds.size) };
                return true;
            }
            return false;
        }

        // The body's position is the one that casts see. The Transform's may be ahead of it, or interpolated.
        public PlainVector? PositionOf(object collider)
        {
            var platform = (Collider2D)collider;
            if (platform == null || platform.attachedRigidbody == null) return null;
            return ToPlain(platform.attachedRigidbody.position);
        }
    }
}
