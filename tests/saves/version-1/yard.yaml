# By t = 12, a ball is at rest on the floor, one is in a pocket, and a particle is still bouncing.
name: Yard
gravity: [0, -1]
restitution: 9/10
tangential_restitution: 1/2
friction: 1/4
balls:
  - {id: resting, position: [10, 1.01], velocity: [1/10, 0], spin: 1}
  - {id: sunk, position: [-20, 9]}
  - {id: hopping, position: [0, 12], velocity: [-1/5, 0], spin: 2}
  - {id: particle, position: [30, 9], velocity: [1, 0], radius: 0}
walls:
  - {id: floor, through: [[0, 0], [1, 0]]}
  - {id: piston, through: [[50, 0], [50, 1]], velocity: [-1/10, 0]}
pockets:
  - {id: hole, center: [-20, 4], radius: 2}
