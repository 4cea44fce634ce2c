# A ball meets both walls of a corner at one instant, and goes back the way that it came.
name: Corner
until: 4
balls:
  - {id: ball, position: [6.52, 8.5 + 2/75], velocity: [-3, -4], radius: 0.5}
walls:
  - {id: left, through: [[0, 0], [0, 1]]}
  - {id: floor, through: [[0, 0], [1, 0]]}
