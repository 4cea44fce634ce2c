# The hard-sphere fluid: 32 spheres in a periodic cube. They start on a face-centred cubic lattice,
# with no total momentum. `carom new periodic --dimension 3 --balls N` writes one of any size.
name: Periodic hard spheres
let:
  packing: 1/4 # the share of the cube that the spheres fill
  side: cbrt(32*4/3*pi/packing)
  u: side/8
periodic: [side, side, side]
events: 500
balls:
  - {id: s1, position: [u, u, u], velocity: [0.88, 0.17, -0.23]}
  - {id: s2, position: [5*u, u, u], velocity: [0.69, -0.65, 0.31]}
  - {id: s3, position: [3*u, 3*u, u], velocity: [0.21, -0.68, 0.08]}
  - {id: s4, position: [7*u, 3*u, u], velocity: [0.68, -0.03, 0.8]}
  - {id: s5, position: [u, 5*u, u], velocity: [0.2, -0.25, -0.39]}
  - {id: s6, position: [5*u, 5*u, u], velocity: [-0.88, 0.25, -0.76]}
  - {id: s7, position: [3*u, 7*u, u], velocity: [-0.33, -0.8, -0.38]}
  - {id: s8, position: [7*u, 7*u, u], velocity: [0.91, -0.03, -0.94]}
  - {id: s9, position: [3*u, u, 3*u], velocity: [0.92, 0.14, -0.65]}
  - {id: s10, position: [7*u, u, 3*u], velocity: [-0.01, 0.72, 0.82]}
  - {id: s11, position: [u, 3*u, 3*u], velocity: [-0.87, -0.71, 0.82]}
  - {id: s12, position: [5*u, 3*u, 3*u], velocity: [0.28, 0.96, 0.21]}
  - {id: s13, position: [3*u, 5*u, 3*u], velocity: [0.62, 0.1, -0.14]}
  - {id: s14, position: [7*u, 5*u, 3*u], velocity: [-0.91, 0.54, -0.2]}
  - {id: s15, position: [u, 7*u, 3*u], velocity: [-0.69, -0.96, 0.56]}
  - {id: s16, position: [5*u, 7*u, 3*u], velocity: [-0.3, 0.61, 0.52]}
  - {id: s17, position: [u, u, 5*u], velocity: [-0.08, -0.29, -0.36]}
  - {id: s18, position: [5*u, u, 5*u], velocity: [0.75, -0.75, 0.44]}
  - {id: s19, position: [3*u, 3*u, 5*u], velocity: [-0.08, 0.33, 0.82]}
  - {id: s20, position: [7*u, 3*u, 5*u], velocity: [0.52, -0.81, 0.22]}
  - {id: s21, position: [u, 5*u, 5*u], velocity: [-0.34, 0.42, -0.8]}
  - {id: s22, position: [5*u, 5*u, 5*u], velocity: [-0.03, 0.38, 0.62]}
  - {id: s23, position: [3*u, 7*u, 5*u], velocity: [0.14, 0.69, -0.77]}
  - {id: s24, position: [7*u, 7*u, 5*u], velocity: [-0.99, -0.2, -0.17]}
  - {id: s25, position: [3*u, u, 7*u], velocity: [-0.14, 0.61, -0.19]}
  - {id: s26, position: [7*u, u, 7*u], velocity: [0.04, 0.53, 0.91]}
  - {id: s27, position: [u, 3*u, 7*u], velocity: [-0.64, -0.22, -0.06]}
  - {id: s28, position: [5*u, 3*u, 7*u], velocity: [-0.28, 0.57, -0.36]}
  - {id: s29, position: [3*u, 5*u, 7*u], velocity: [0.86, 0.36, 0.17]}
  - {id: s30, position: [7*u, 5*u, 7*u], velocity: [-0.71, -0.6, 0.31]}
  - {id: s31, position: [u, 7*u, 7*u], velocity: [-0.09, 0.46, -0.36]}
  - {id: s32, position: [5*u, 7*u, 7*u], velocity: [-0.33, -0.86, -0.85]}
