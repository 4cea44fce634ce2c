name: Three discs in a box
balls:
  - {id: a, position: [2, 2], velocity: [1, 1/3]}
  - {id: b, position: [6, 3], velocity: [-2/5, 1/2], mass: 2}
  - {id: c, position: [3, 6], velocity: [1/9, -4/7]}
walls:
  - {id: box, polygon: [[0, 0], [8, 0], [8, 8], [0, 8]]}
