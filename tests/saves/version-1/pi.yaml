name: Pi by collisions
balls:
  - {id: light, position: [2, 0]}
  - {id: heavy, position: [6, 0], velocity: [-1, 0], mass: 10000}
walls:
  - {id: wall, through: [[0, 0], [0, 1]]}
