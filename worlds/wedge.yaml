# The wedge billiard of Lehtihet and Miller (Physica D 21, 93, 1986): a particle bounces in a V
# under gravity. It is chaotic if the half-angle is above 45 degrees, integrable at 45, and partly
# regular below. See in --stats how many bits the chaos costs, against --set angle=pi/4.
name: The gravitational wedge billiard
let:
  angle: pi/3 # between each wall and the vertical
gravity: [0, -1]
events: 1000
balls:
  - {id: particle, position: [1/10, 1], velocity: [1/3, 0], radius: 0}
walls:
  - {id: left, through: [[0, 0], [-sin(angle), cos(angle)]]}
  - {id: right, through: [[0, 0], [sin(angle), cos(angle)]]}
