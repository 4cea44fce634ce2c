# A perfect break: the cue ball meets a rack of 15 dead centre, and every neighbour touches.
# --until 44 shows the velocities just after the break, in closed form.
name: Break of 15
let:
  r: 9/8 # a pool ball, in inches
  gap: 0 # between neighbours in the rack
  dy: r + gap/2
  dx: sqrt(3)*dy
events: 200
balls:
  - {id: cue, position: [23, 21], velocity: [1, 0], radius: r}
  - {id: b1, position: [69, 21], radius: r}
  - {id: b2, position: [69 + dx, 21 + dy], radius: r}
  - {id: b3, position: [69 + dx, 21 - dy], radius: r}
  - {id: b4, position: [69 + 2*dx, 21 + 2*dy], radius: r}
  - {id: b5, position: [69 + 2*dx, 21], radius: r}
  - {id: b6, position: [69 + 2*dx, 21 - 2*dy], radius: r}
  - {id: b7, position: [69 + 3*dx, 21 + 3*dy], radius: r}
  - {id: b8, position: [69 + 3*dx, 21 + dy], radius: r}
  - {id: b9, position: [69 + 3*dx, 21 - dy], radius: r}
  - {id: b10, position: [69 + 3*dx, 21 - 3*dy], radius: r}
  - {id: b11, position: [69 + 4*dx, 21 + 4*dy], radius: r}
  - {id: b12, position: [69 + 4*dx, 21 + 2*dy], radius: r}
  - {id: b13, position: [69 + 4*dx, 21], radius: r}
  - {id: b14, position: [69 + 4*dx, 21 - 2*dy], radius: r}
  - {id: b15, position: [69 + 4*dx, 21 - 4*dy], radius: r}
walls:
  - {id: left, through: [[0, 0], [0, 1]]}
  - {id: right, through: [[92, 0], [92, 1]]}
  - {id: bottom, through: [[0, 0], [1, 0]]}
  - {id: top, through: [[0, 42], [1, 42]]}
