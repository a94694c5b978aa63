#region Moves
class Hero { // anim.Play("No");
    static int Hash = Animator.StringToHash("Base Layer.Slash"); /* 'x' */
    void Go(Move move) { anim.CrossFade(move.ToString(), 0.1f); anim.ResetTrigger("Ju\"mp"); }
}
playback.travel(&"Attacks/Kick"); playback.start(next)
