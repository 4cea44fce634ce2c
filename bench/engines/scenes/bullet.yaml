# A fast ball strikes a heavier one off centre, and the rebound meets a wall.
# At 60 Hz it goes 7.5 of its diameters in a step, and twice as far as its path through the target.
name: Bullet
until: 0.5
balls:
  - {id: bullet, position: [0, 0.05], velocity: [90, 0], radius: 0.1}
  - {id: target, position: [9.8, 0], radius: 0.25, mass: 5}
walls:
  - {id: back, through: [[-3, 0], [-3, 1]]}
