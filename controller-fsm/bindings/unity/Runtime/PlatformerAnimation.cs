using System;
using System.Collections.Generic;
using UnityEngine;

namespace ControllerFsm
{
    /// <summary>Shows a Platformer Body 2D's state with an Animator, on the step that enters it, and flips the sprite.</summary>
    [AddComponentMenu("Platformer/Platformer Animation"), DisallowMultipleComponent]
    [RequireComponent(typeof(PlatformerBody2D))]
    public sealed class PlatformerAnimation : MonoBehaviour
    {
        [Tooltip("If empty, the first on this object or its children.")]
        public Animator animator;
        [Tooltip("If empty, the first on this object or its children.")]
        public SpriteRenderer sprite;
        [Tooltip("The sprite is drawn facing left.")]
        public bool facesLeft;
        [Tooltip("Which state of the Animator shows a state, a move or a group such as Airborne. By default, the one of the same name.")]
        public StateClip[] clips = Array.Empty<StateClip>();
        [Tooltip("If the Animator has an int parameter of this name, it gets the state's number, and Clips is not used.")]
        public string stateParameter = "state";

        /// <summary>By a state's path. Null if the Animator has nothing to show for it.</summary>
        readonly Dictionary<string, int?> hashes = new Dictionary<string, int?>();
        PlatformerBody2D body;
        RuntimeAnimatorController prepared;
        int? parameter, playing;

        void OnEnable()
        {
            body = GetComponent<PlatformerBody2D>();
            if (animator == null) animator = GetComponentInChildren<Animator>();
            if (sprite == null) sprite = GetComponentInChildren<SpriteRenderer>();
            if (animator == null) Debug.LogWarning(name + " has no Animator, so no clip will play.", this);
            prepared = null;
            body.Stepped += Show;
        }

        void OnDisable() { body.Stepped -= Show; }

        void OnValidate() { prepared = null; }

        void Prepare()
        {
            prepared = animator.runtimeAnimatorController;
            hashes.Clear();
            bool numbered = Array.Exists(
                animator.parameters, known => known.name == stateParameter && known.type == AnimatorControllerParameterType.Int);
            parameter = numbered ? Animator.StringToHash(stateParameter) : (int?)null;
            foreach (string state in ClipMap.UnknownStates(body.Controller, clips))
                Debug.LogWarning(name + ": Clips names \"" + state + "\", which is no state, move or group.", this);
        }

        void Show(Step step)
        {
            if (sprite != null) sprite.flipX = (step.Facing < 0) != facesLeft;
            if (animator == null || !animator.isActiveAndEnabled || animator.runtimeAnimatorController == null) return;
            bool first = prepared != animator.runtimeAnimatorController;
            if (first) Prepare();
            if (parameter != null) animator.SetInteger(parameter.Value, (int)step.State);
            else if (first || step.Cause != Cause.None) Play(body.StatePath, first || step.State == step.FromState);
        }

        /// <summary>Two states that share a clip do not start it again, but a state that is entered again does.</summary>
        void Play(string path, bool restart)
        {
            int? hash;
            if (!hashes.TryGetValue(path, out hash)) hashes[path] = hash = Find(path);
            if (hash == null || hash == playing && !restart) return;
            animator.Play(hash.Value, 0, 0);
            playing = hash;
        }

        int? Find(string path)
        {
            string clip = ClipMap.ClipOf(path, clips);
            foreach (string known in new[] { animator.GetLayerName(0) + "." + clip, clip })
                if (animator.HasState(0, Animator.StringToHash(known))) return Animator.StringToHash(known);
            Debug.LogWarning(name + ": the Animator has no state \"" + clip + "\" to show " + path + ". Add one, or a line to Clips.", this);
            return null;
        }
    }
}
