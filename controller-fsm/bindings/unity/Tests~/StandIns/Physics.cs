// A stand-in for Unity's 2D queries, on convex polygons. It has the habits that a mover must survive: a cast that
// starts in a collider gives a distance of zero and a normal against its direction, shapes count as overlapping
// before a cast would stop, and a collider of many shapes gives only its first hit.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic }
    public enum CollisionDetectionMode2D { Discrete, Continuous }
    public enum RigidbodyInterpolation2D { None, Interpolate }
    public struct Bounds { public Vector3 center, size; }
    public class PlatformEffector2D : Behaviour { public bool useOneWay = true; }

    public struct LayerMask
    {
        public int value;
        public static implicit operator LayerMask(int bits) { return new LayerMask { value = bits }; }
    }

    public struct ContactFilter2D
    {
        public bool useTriggers;
        LayerMask? layers;
        public void SetLayerMask(LayerMask layerMask) { layers = layerMask; }

        internal bool Passes(Collider2D collider)
        {
            return (useTriggers || !collider.isTrigger) && ((layers?.value ?? -1) >> collider.gameObject.layer & 1) != 0;
        }
    }

    public struct RaycastHit2D
    {
        public Collider2D collider;
        public float distance;
        public Vector2 normal;
    }

    public class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType;
        public CollisionDetectionMode2D collisionDetectionMode;
        public RigidbodyInterpolation2D interpolation;
        public bool useFullKinematicContacts;
        public Vector2 position;
        Vector2? target;

        public void MovePosition(Vector2 to) { target = to; }

        /// <summary>The physics step, which comes after every FixedUpdate.</summary>
        public void Simulate()
        {
            position = target ?? position;
            target = null;
        }
    }

    public class Collider2D : Behaviour
    {
        public bool isTrigger, usedByEffector;
        /// <summary>Convex, and listed anticlockwise.</summary>
        public Vector2[][] Polygons;

        public Rigidbody2D attachedRigidbody => GetComponent<Rigidbody2D>();
        protected virtual Vector2[][] LocalShapes => Polygons;

        internal IEnumerable<Vector2[]> Shapes
        {
            get
            {
                Vector2 at = attachedRigidbody?.position ?? Vector2.zero;
                Vector3 scale = transform.lossyScale;
                return LocalShapes.Select(shape => Array.ConvertAll(shape, corner => at + new Vector2(corner.x * scale.x, corner.y * scale.y)));
            }
        }

        public Bounds bounds
        {
            get
            {
                Vector2[] all = Shapes.SelectMany(shape => shape).ToArray();
                float left = all.Min(at => at.x), right = all.Max(at => at.x), low = all.Min(at => at.y), high = all.Max(at => at.y);
                return new Bounds { center = new Vector3((left + right) / 2, (low + high) / 2, 0), size = new Vector3(right - left, high - low, 0) };
            }
        }
    }

    public class BoxCollider2D : Collider2D
    {
        public Vector2 size, offset;

        protected override Vector2[][] LocalShapes => new[]
        {
            Physics2D.Rectangle(offset.x - size.x / 2, offset.y - size.y / 2, offset.x + size.x / 2, offset.y + size.y / 2)
        };
    }

    public static class Physics2D
    {
        public const int DefaultRaycastLayers = ~4;
        const float OverlapGap = 0.02f, CastGap = 0.005f;
        public static readonly List<Collider2D> Colliders = new List<Collider2D>();

        public static Vector2[] Rectangle(float left, float bottom, float right, float top)
        {
            return new[] { new Vector2(left, bottom), new Vector2(right, bottom), new Vector2(right, top), new Vector2(left, top) };
        }

        /// <summary>Each direction in which the box could be clear of the shape, with how clear it is.</summary>
        static IEnumerable<KeyValuePair<Vector2, float>> Gaps(Vector2[] shape, Vector2 center, Vector2 size)
        {
            var normals = new List<Vector2> { new Vector2(0, 1), new Vector2(1, 0), new Vector2(-1, 0), new Vector2(0, -1) };
            for (int i = 0; i < shape.Length; i++)
            {
                Vector2 edge = shape[(i + 1) % shape.Length] - shape[i];
                if (edge.x != 0 && edge.y != 0) normals.Add(new Vector2(edge.y, -edge.x) * (1 / (float)Math.Sqrt(Vector2.Dot(edge, edge))));
            }
            foreach (Vector2 normal in normals)
            {
                float box = Vector2.Dot(center, normal) - (Math.Abs(normal.x) * size.x + Math.Abs(normal.y) * size.y) / 2;
                yield return new KeyValuePair<Vector2, float>(normal, box - shape.Max(corner => Vector2.Dot(corner, normal)));
            }
        }

        static bool Overlaps(Vector2[] shape, Vector2 center, Vector2 size)
        {
            if (!(size.x > 0 && size.y > 0)) throw new ArgumentException("a box with no area");
            return Gaps(shape, center, size).All(gap => gap.Value < OverlapGap);
        }

        static RaycastHit2D Cast(Vector2[] shape, Vector2 origin, Vector2 size, Vector2 direction)
        {
            var miss = new RaycastHit2D { distance = float.PositiveInfinity };
            if (Overlaps(shape, origin, size)) return new RaycastHit2D { normal = direction * -1 };
            var hit = new RaycastHit2D();
            float leaves = float.PositiveInfinity;
            foreach (var gap in Gaps(shape, origin, size))
            {
                float closing = -Vector2.Dot(gap.Key, direction), left = gap.Value - CastGap;
                if (left > 0 && closing <= 0) return miss;
                if (closing < 0) leaves = Math.Min(leaves, left / closing);
                if (closing > 0 && left / closing > hit.distance) hit = new RaycastHit2D { distance = left / closing, normal = gap.Key };
            }
            return hit.distance < leaves ? hit : miss;
        }

        public static int BoxCast(
            Vector2 origin, Vector2 size, float angle, Vector2 direction, ContactFilter2D contactFilter, List<RaycastHit2D> results, float distance)
        {
            results.Clear();
            foreach (Collider2D collider in Colliders.Where(contactFilter.Passes))
            {
                RaycastHit2D first = collider.Shapes.Select(shape => Cast(shape, origin, size, direction)).OrderBy(hit => hit.distance).First();
                first.collider = collider;
                if (first.distance <= distance) results.Add(first);
            }
            return results.Count;
        }

        public static int OverlapBox(Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, List<Collider2D> results)
        {
            results.Clear();
            results.AddRange(Colliders.Where(contactFilter.Passes).Where(collider => collider.Shapes.Any(shape => Overlaps(shape, point, size))));
            return results.Count;
        }
    }
}
