# A cue ball passes an object ball at the offset b. Where they collide, they part at a right angle.
# Try: carom plot worlds/unknowns/cut-shot.yaml -o cut.png
name: Cut shot with an unknown offset
unknowns: [b]
balls:
  - {id: cue, position: [0, b], velocity: [1, 0]}
  - {id: object, position: [5, 0]}
