# A tennis ball falls on top of a ball that is M times as heavy, and both reach the floor at speed 1.
# As M grows, the tennis ball's rebound tends to 3.
# Try: carom plot worlds/unknowns/tennis-ratio.yaml -y tennis.vy -o rebound.png
name: Tennis ball against the mass ratio
unknowns: [M]
assume: [M >= 1]
gravity: [0, -1]
events: 2
balls:
  - {id: heavy, position: [0, 4 + 1/2], radius: 4, mass: M}
  - {id: tennis, position: [0, 9 + 1/2], radius: 1}
walls:
  - {id: floor, through: [[0, 0], [1, 0]]}
