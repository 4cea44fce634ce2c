# A ball lands at t = 1, and each hop lasts e times as long as the one before. Infinitely many end
# at exactly t = (1 + e)/(1 - e), and the ball slides on. The last line of --log - marks that limit.
# Try: --set e=0.999 --until 2000.
name: A ball that bounces to rest
let:
  e: 1/2
gravity: [0, -2]
restitution: e
until: 5
balls:
  - {id: ball, position: [0, 2], velocity: [1, 0]}
walls:
  - {id: floor, through: [[0, 0], [1, 0]]}
