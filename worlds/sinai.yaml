# Sinai's billiard: a particle in a square, with a disc in the middle. The disc spreads nearby paths
# apart, so the motion is chaotic. The mean free path is pi*area/perimeter.
name: Sinai billiard
let:
  side: 10
  peg: 2.5 # the disc's radius
events: 200
balls:
  - {id: p, position: [1, 2], velocity: [12/13, 5/13], radius: 0}
walls:
  - {id: square, polygon: [[0, 0], [side, 0], [side, side], [0, side]]}
  - {id: disc, circle: {center: [side/2, side/2], radius: peg}}
