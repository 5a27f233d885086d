"""Working out what is right on a lesson's board, and why an answer is wrong.

- `world`: a *world* is a step's board. It can be run, and asked what happens to each cell.
- `diagnosis`: a *diagnosis* names the mistake that would give a pupil's wrong painting.
- `misconceptions`: a *misconception* is a wrong idea that lies behind many wrong answers.
- `dice`: *dice* give random choices that can be repeated.
- `squares` and `bit_rows`: small models of the ideas in HashLife and in the bit-packed engines.

Read `world.py` first.
"""
