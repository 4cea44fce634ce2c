# Galperin's count of collisions steps up with the mass ratio M, at each M = cot(pi/n)^2.
# Try: carom plot worlds/unknowns/pi-mass.yaml -y collisions -o steps.png
name: Counting pi, against the mass
unknowns: [M]
assume: [1 <= M <= 100]
balls:
  - {id: light, position: [2, 0]}
  - {id: heavy, position: [6, 0], velocity: [-1, 0], radius: 2, mass: M}
walls:
  - {id: wall, through: [[0, 0], [0, 1]]}
