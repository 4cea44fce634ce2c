# Two balls in, two balls out. Several contacts close at once, but equal balls in a row only trade
# velocities, so every order of the collisions ends the same way.
name: Newton's cradle, two in
until: 5
balls:
  - {id: a, position: [-1, 0], velocity: [1, 0]}
  - {id: b, position: [1, 0], velocity: [1, 0]}
  - {id: c, position: [6, 0]}
  - {id: d, position: [8, 0]}
  - {id: e, position: [10, 0]}
  - {id: f, position: [12, 0]}
