# A tennis ball rides a basketball down to the floor, both at the same speed. The basketball
# rebounds into it, and it leaves at (3*ratio - 1)/(ratio + 1) times that speed: nearly three.
name: Tennis ball on a basketball
let:
  ratio: 1000 # of the masses
until: 10
balls:
  - {id: basketball, position: [0, 19], velocity: [0, -1], radius: 10, mass: ratio}
  - {id: tennis, position: [0, 30], velocity: [0, -1]}
walls:
  - {id: floor, through: [[0, 0], [1, 0]]}
