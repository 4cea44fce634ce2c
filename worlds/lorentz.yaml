# The Lorentz gas: a particle among pegs on a triangular lattice, in a periodic box. Pegs this large
# leave no straight way through, so the particle diffuses. Try: --unwrapped.
# `carom new lorentz --pegs N` writes one of any size.
name: Lorentz gas
let:
  r: 0.88 # above sqrt(3)/2, no flight is endless; at 1 the pegs touch
  h: sqrt(3) # between rows
periodic: [8, 4*h]
events: 500
balls:
  - {id: p, position: [3.5, 13/6*h], velocity: [3/5, 4/5], radius: 0}
walls:
  - {id: peg1, circle: {center: [0.5, 0.5*h], radius: r}}
  - {id: peg2, circle: {center: [2.5, 0.5*h], radius: r}}
  - {id: peg3, circle: {center: [4.5, 0.5*h], radius: r}}
  - {id: peg4, circle: {center: [6.5, 0.5*h], radius: r}}
  - {id: peg5, circle: {center: [1.5, 1.5*h], radius: r}}
  - {id: peg6, circle: {center: [3.5, 1.5*h], radius: r}}
  - {id: peg7, circle: {center: [5.5, 1.5*h], radius: r}}
  - {id: peg8, circle: {center: [7.5, 1.5*h], radius: r}}
  - {id: peg9, circle: {center: [0.5, 2.5*h], radius: r}}
  - {id: peg10, circle: {center: [2.5, 2.5*h], radius: r}}
  - {id: peg11, circle: {center: [4.5, 2.5*h], radius: r}}
  - {id: peg12, circle: {center: [6.5, 2.5*h], radius: r}}
  - {id: peg13, circle: {center: [1.5, 3.5*h], radius: r}}
  - {id: peg14, circle: {center: [3.5, 3.5*h], radius: r}}
  - {id: peg15, circle: {center: [5.5, 3.5*h], radius: r}}
  - {id: peg16, circle: {center: [7.5, 3.5*h], radius: r}}
