# A perfect break: the cue ball meets a rack of 3 dead centre, and every neighbour touches.
# Four collisions at t = 175/4, with velocities such as sqrt(3)/8.
name: Break of 3
let:
  r: 9/8 # a pool ball, in inches
  gap: 0 # between neighbours in the rack
  dy: r + gap/2
  dx: sqrt(3)*dy
until: 44
balls:
  - {id: cue, position: [23, 21], velocity: [1, 0], radius: r}
  - {id: b1, position: [69, 21], radius: r}
  - {id: b2, position: [69 + dx, 21 + dy], radius: r}
  - {id: b3, position: [69 + dx, 21 - dy], radius: r}
walls:
  - {id: left, through: [[0, 0], [0, 1]]}
  - {id: right, through: [[92, 0], [92, 1]]}
  - {id: bottom, through: [[0, 0], [1, 0]]}
  - {id: top, through: [[0, 42], [1, 42]]}
