# Galton's board: beads fall through rows of pegs, and pockets catch them in bins. Try:
#   carom sample worlds/galton.yaml --jitter 1/50 --runs 100
# `carom new galton` writes one of any size.
name: Galton board
let:
  bead: 1/4
  peg: 1/5
gravity: [0, -10]
restitution: 0.7
until: 8
balls:
  - {id: b1, position: [0.11, 1], radius: bead}
  - {id: b2, position: [-0.07, 1.6], radius: bead}
  - {id: b3, position: [0.19, 2.2], radius: bead}
  - {id: b4, position: [-0.23, 2.8], radius: bead}
  - {id: b5, position: [0.05, 3.4], radius: bead}
  - {id: b6, position: [-0.15, 4], radius: bead}
walls:
  - {id: case, polygon: [[-7, -13], [7, -13], [7, -7], [1.5, 1], [1.5, 5], [-1.5, 5], [-1.5, 1], [-7, -7]]}
  - {id: peg1a, circle: {center: [0, 0], radius: peg}}
  - {id: peg2a, circle: {center: [-1, -1.5], radius: peg}}
  - {id: peg2b, circle: {center: [1, -1.5], radius: peg}}
  - {id: peg3a, circle: {center: [-2, -3], radius: peg}}
  - {id: peg3b, circle: {center: [0, -3], radius: peg}}
  - {id: peg3c, circle: {center: [2, -3], radius: peg}}
  - {id: peg4a, circle: {center: [-3, -4.5], radius: peg}}
  - {id: peg4b, circle: {center: [-1, -4.5], radius: peg}}
  - {id: peg4c, circle: {center: [1, -4.5], radius: peg}}
  - {id: peg4d, circle: {center: [3, -4.5], radius: peg}}
  - {id: peg5a, circle: {center: [-4, -6], radius: peg}}
  - {id: peg5b, circle: {center: [-2, -6], radius: peg}}
  - {id: peg5c, circle: {center: [0, -6], radius: peg}}
  - {id: peg5d, circle: {center: [2, -6], radius: peg}}
  - {id: peg5e, circle: {center: [4, -6], radius: peg}}
  - {id: peg6a, circle: {center: [-5, -7.5], radius: peg}}
  - {id: peg6b, circle: {center: [-3, -7.5], radius: peg}}
  - {id: peg6c, circle: {center: [-1, -7.5], radius: peg}}
  - {id: peg6d, circle: {center: [1, -7.5], radius: peg}}
  - {id: peg6e, circle: {center: [3, -7.5], radius: peg}}
  - {id: peg6f, circle: {center: [5, -7.5], radius: peg}}
  - {id: fence1, segment: [[-5, -13], [-5, -9]]}
  - {id: fence2, segment: [[-3, -13], [-3, -9]]}
  - {id: fence3, segment: [[-1, -13], [-1, -9]]}
  - {id: fence4, segment: [[1, -13], [1, -9]]}
  - {id: fence5, segment: [[3, -13], [3, -9]]}
  - {id: fence6, segment: [[5, -13], [5, -9]]}
pockets:
  - {id: bin1, center: [-6, -12], radius: 1}
  - {id: bin2, center: [-4, -12], radius: 1}
  - {id: bin3, center: [-2, -12], radius: 1}
  - {id: bin4, center: [0, -12], radius: 1}
  - {id: bin5, center: [2, -12], radius: 1}
  - {id: bin6, center: [4, -12], radius: 1}
  - {id: bin7, center: [6, -12], radius: 1}
