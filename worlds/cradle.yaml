# Newton's cradle: one ball in, one ball out.
# All five collisions happen at t = 3, and the last ball leaves with the whole speed.
name: Newton's cradle
let: {speed: 1}
until: 5
balls:
  - {id: a, position: [1, 0], velocity: [speed, 0]}
  - {id: b, position: [6, 0]}
  - {id: c, position: [8, 0]}
  - {id: d, position: [10, 0]}
  - {id: e, position: [12, 0]}
  - {id: f, position: [14, 0]}
