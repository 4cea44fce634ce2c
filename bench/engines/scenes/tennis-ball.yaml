# A tennis ball rides a basketball down to the floor, and leaves at 2.66 times their speed.
name: Tennis ball
gravity: [0, -9.8 m/s^2]
until: 1 s
balls:
  - {id: basketball, position: [0, 112 cm], radius: 12 cm, mass: 620 g}
  - {id: tennis, position: [0, 127.3 cm], radius: 3.3 cm, mass: 58 g}
walls:
  - {id: floor, through: [[0, 0], [1 m, 0]]}
