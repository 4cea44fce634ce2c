# Galperin's billiard: with a mass ratio of 100^n, the number of collisions spells the first n + 1
# digits of pi. --set n=6 gives 3,141,592.
name: Pi by collisions
let: {n: 4}
events: 10^(n + 1)
balls:
  - {id: light, position: [2, 0]}
  - {id: heavy, position: [6, 0], velocity: [-1, 0], radius: 2, mass: 100^n}
walls:
  - {id: wall, through: [[0, 0], [0, 1]]}
