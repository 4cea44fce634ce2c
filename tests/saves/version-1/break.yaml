name: Break of 6
let: {speed: 1, dx: sqrt(3)}
until: 4
balls:
  - {id: cue, position: [-5, 0], velocity: [speed, 0]}
  - {id: a, position: [0, 0]}
  - {id: b, position: [dx, 1]}
  - {id: c, position: [dx, -1]}
  - {id: d, position: [2*dx, 2]}
  - {id: e, position: [2*dx, 0]}
  - {id: f, position: [2*dx, -2]}
walls:
  - {id: end, through: [[8, 0], [8, 1]]}
