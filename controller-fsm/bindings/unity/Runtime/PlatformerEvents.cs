using System;
using UnityEngine;
using UnityEngine.Events;

namespace ControllerFsm
{
    /// <summary>What happened in a step, for listeners that are set in the Inspector or in code.</summary>
    [Serializable]
    public sealed class PlatformerEvents
    {
        [Tooltip("The paths of the state that was left and the one entered, such as Airborne/Jump.")]
        public UnityEvent<string, string> stateChanged = new UnityEvent<string, string>();
        public UnityEvent jumped = new UnityEvent();
        [Tooltip("How fast it was falling.")]
        public UnityEvent<float> landed = new UnityEvent<float>();
        public UnityEvent dashed = new UnityEvent();
        public UnityEvent dashEnded = new UnityEvent();
        public UnityEvent launched = new UnityEvent();
        [Tooltip("Why a press of jump came to nothing.")]
        public UnityEvent<RefusalReason> jumpRefused = new UnityEvent<RefusalReason>();
        [Tooltip("Why a press of dash came to nothing.")]
        public UnityEvent<RefusalReason> dashRefused = new UnityEvent<RefusalReason>();
        [Tooltip("Why a press of grab, or of a button of your own moves, came to nothing.")]
        public UnityEvent<RefusalReason> moveRefused = new UnityEvent<RefusalReason>();

        internal void Raise(Step step, string from, string to)
        {
            if (step.Cause != Cause.None) stateChanged.Invoke(from, to);
            if (step.Has(StepFlags.DashEnded)) dashEnded.Invoke();
            if (step.Has(StepFlags.Landed)) landed.Invoke(step.LandingSpeed);
            if (step.Has(StepFlags.Launched)) launched.Invoke();
            if (step.Has(StepFlags.Jumped)) jumped.Invoke();
            if (step.Has(StepFlags.Dashed)) dashed.Invoke();
            if (step.Has(StepFlags.JumpRefused)) jumpRefused.Invoke(step.JumpRefusal.Reason);
            if (step.Has(StepFlags.DashRefused)) dashRefused.Invoke(step.DashRefusal.Reason);
            if (step.Has(StepFlags.MoveRefused)) moveRefused.Invoke(step.MoveRefusal.Reason);
        }
    }
}
