# A piston closes in on a gas of six discs. Each bounce off it adds speed, so the gas heats up: in
# the plane, a slow squeeze keeps energy times free area about constant. Try: carom plot.
name: Piston
let:
  push: 1/10 # the piston's speed
until: 120
balls:
  - {id: a, position: [2, 2], velocity: [0.9, 0.4], radius: 1/2}
  - {id: b, position: [5, 7], velocity: [-0.3, 0.8], radius: 1/2}
  - {id: c, position: [8, 3], velocity: [0.5, -0.7], radius: 1/2}
  - {id: d, position: [11, 8], velocity: [-1.1, -0.2], radius: 1/2}
  - {id: e, position: [14, 4], velocity: [0.6, 0.9], radius: 1/2}
  - {id: f, position: [17, 6], velocity: [-0.7, -0.6], radius: 1/2}
walls:
  - {id: end, segment: [[0, 0], [0, 10]]}
  - {id: bottom, segment: [[0, 0], [21, 0]]}
  - {id: top, segment: [[0, 10], [21, 10]]}
  - {id: piston, segment: [[20, 0], [20, 10]], velocity: [-push, 0]}
