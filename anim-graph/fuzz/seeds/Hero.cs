#region Moves
enum Move { Idle, Run = 3 }
class Hero : MonoBehaviour { // anim.Play("No");
    static int Hash = Animator.StringToHash("Base Layer.Jump"); /* 'x' */
    public Animator anim;
    public string[] clips;
    Rigidbody2D body;
    float coyote;
    bool Grounded => Physics2D.OverlapCircle(transform.position, .1f);
    void Awake() { body = GetComponent<Rigidbody2D>(); }
    void Update() {
        coyote = Grounded ? 0.1f : coyote - Time.deltaTime;
        body.velocity = new Vector2(Input.GetAxis("Horizontal") * 8, body.velocity.y);
        if (Input.GetButtonDown("Jump") && coyote > 0) body.velocity = Vector2.up * 12;
        else foreach (var clip in clips) anim?.Play($"{clip}_{1 + 2}");
        anim.SetBool("IsGrounded", Grounded);
        anim.SetFloat("VelocityY", body.velocity.y);
#if FAST
        anim.SetFloat("Speed", Mathf.Abs(body.velocity.x));
#endif
    }
    IEnumerator Go(Move move) {
        switch (move) { case Move.Run when coyote is > 0: anim.CrossFade(move.ToString(), 0.1f); break; }
        yield return new WaitWhile(() => anim.GetCurrentAnimatorStateInfo(0).IsName(@"Ju""mp"));
    }
}
