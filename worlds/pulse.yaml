# 40 masses joined by springs, between two walls. A pulse that peaks at mass 8
# travels to the right at the speed of sound.
name: A pulse in a row of masses and springs
let:
  mass: 1
  stiffness: 1
  spacing: 1
  amplitude: 1/5
  speed: spacing*sqrt(stiffness/mass) # of sound
  push: 6*amplitude*speed/(8*spacing)
until: 24*spacing/speed
coordinates: [u1, u2, u3, u4, u5, u6, u7, u8, u9, u10, u11, u12, u13, u14, u15, u16,
  u17, u18, u19, u20, u21, u22, u23, u24, u25, u26, u27, u28, u29, u30, u31, u32,
  u33, u34, u35, u36, u37, u38, u39, u40] # displacements
cartesian:
  x1: 1*spacing + u1
  x2: 2*spacing + u2
  x3: 3*spacing + u3
  x4: 4*spacing + u4
  x5: 5*spacing + u5
  x6: 6*spacing + u6
  x7: 7*spacing + u7
  x8: 8*spacing + u8
  x9: 9*spacing + u9
  x10: 10*spacing + u10
  x11: 11*spacing + u11
  x12: 12*spacing + u12
  x13: 13*spacing + u13
  x14: 14*spacing + u14
  x15: 15*spacing + u15
  x16: 16*spacing + u16
  x17: 17*spacing + u17
  x18: 18*spacing + u18
  x19: 19*spacing + u19
  x20: 20*spacing + u20
  x21: 21*spacing + u21
  x22: 22*spacing + u22
  x23: 23*spacing + u23
  x24: 24*spacing + u24
  x25: 25*spacing + u25
  x26: 26*spacing + u26
  x27: 27*spacing + u27
  x28: 28*spacing + u28
  x29: 29*spacing + u29
  x30: 30*spacing + u30
  x31: 31*spacing + u31
  x32: 32*spacing + u32
  x33: 33*spacing + u33
  x34: 34*spacing + u34
  x35: 35*spacing + u35
  x36: 36*spacing + u36
  x37: 37*spacing + u37
  x38: 38*spacing + u38
  x39: 39*spacing + u39
  x40: 40*spacing + u40
masses: [mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass,
  mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass, mass,
  mass, mass, mass, mass, mass, mass, mass, mass]
potential: stiffness/2*(u1^2 + (u2 - u1)^2 + (u3 - u2)^2 + (u4 - u3)^2 + (u5 - u4)^2
  + (u6 - u5)^2 + (u7 - u6)^2 + (u8 - u7)^2 + (u9 - u8)^2 + (u10 - u9)^2
  + (u11 - u10)^2 + (u12 - u11)^2 + (u13 - u12)^2 + (u14 - u13)^2 + (u15 - u14)^2
  + (u16 - u15)^2 + (u17 - u16)^2 + (u18 - u17)^2 + (u19 - u18)^2 + (u20 - u19)^2
  + (u21 - u20)^2 + (u22 - u21)^2 + (u23 - u22)^2 + (u24 - u23)^2 + (u25 - u24)^2
  + (u26 - u25)^2 + (u27 - u26)^2 + (u28 - u27)^2 + (u29 - u28)^2 + (u30 - u29)^2
  + (u31 - u30)^2 + (u32 - u31)^2 + (u33 - u32)^2 + (u34 - u33)^2 + (u35 - u34)^2
  + (u36 - u35)^2 + (u37 - u36)^2 + (u38 - u37)^2 + (u39 - u38)^2 + (u40 - u39)^2 + u40^2)
start:
  u1: amplitude*(1 - (-7/8)^2)^3
  u1': push*(-7/8)*(1 - (-7/8)^2)^2
  u2: amplitude*(1 - (-6/8)^2)^3
  u2': push*(-6/8)*(1 - (-6/8)^2)^2
  u3: amplitude*(1 - (-5/8)^2)^3
  u3': push*(-5/8)*(1 - (-5/8)^2)^2
  u4: amplitude*(1 - (-4/8)^2)^3
  u4': push*(-4/8)*(1 - (-4/8)^2)^2
  u5: amplitude*(1 - (-3/8)^2)^3
  u5': push*(-3/8)*(1 - (-3/8)^2)^2
  u6: amplitude*(1 - (-2/8)^2)^3
  u6': push*(-2/8)*(1 - (-2/8)^2)^2
  u7: amplitude*(1 - (-1/8)^2)^3
  u7': push*(-1/8)*(1 - (-1/8)^2)^2
  u8: amplitude*(1 - (0/8)^2)^3
  u8': push*(0/8)*(1 - (0/8)^2)^2
  u9: amplitude*(1 - (1/8)^2)^3
  u9': push*(1/8)*(1 - (1/8)^2)^2
  u10: amplitude*(1 - (2/8)^2)^3
  u10': push*(2/8)*(1 - (2/8)^2)^2
  u11: amplitude*(1 - (3/8)^2)^3
  u11': push*(3/8)*(1 - (3/8)^2)^2
  u12: amplitude*(1 - (4/8)^2)^3
  u12': push*(4/8)*(1 - (4/8)^2)^2
  u13: amplitude*(1 - (5/8)^2)^3
  u13': push*(5/8)*(1 - (5/8)^2)^2
  u14: amplitude*(1 - (6/8)^2)^3
  u14': push*(6/8)*(1 - (6/8)^2)^2
  u15: amplitude*(1 - (7/8)^2)^3
  u15': push*(7/8)*(1 - (7/8)^2)^2
  u16: 0
  u16': 0
  u17: 0
  u17': 0
  u18: 0
  u18': 0
  u19: 0
  u19': 0
  u20: 0
  u20': 0
  u21: 0
  u21': 0
  u22: 0
  u22': 0
  u23: 0
  u23': 0
  u24: 0
  u24': 0
  u25: 0
  u25': 0
  u26: 0
  u26': 0
  u27: 0
  u27': 0
  u28: 0
  u28': 0
  u29: 0
  u29': 0
  u30: 0
  u30': 0
  u31: 0
  u31': 0
  u32: 0
  u32': 0
  u33: 0
  u33': 0
  u34: 0
  u34': 0
  u35: 0
  u35': 0
  u36: 0
  u36': 0
  u37: 0
  u37': 0
  u38: 0
  u38': 0
  u39: 0
  u39': 0
  u40: 0
  u40': 0
draw:
  springs:
    - [[0, 0], 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
      21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, [41*spacing, 0]]
  walls:
    - [[0, -spacing], [0, spacing]]
    - [[41*spacing, -spacing], [41*spacing, spacing]]
  rods: # a graph above the row, of 20 times each displacement
    - [[0, 3*spacing],
      [x1, 3*spacing + 20*u1], [x2, 3*spacing + 20*u2], [x3, 3*spacing + 20*u3],
      [x4, 3*spacing + 20*u4], [x5, 3*spacing + 20*u5], [x6, 3*spacing + 20*u6],
      [x7, 3*spacing + 20*u7], [x8, 3*spacing + 20*u8], [x9, 3*spacing + 20*u9],
      [x10, 3*spacing + 20*u10], [x11, 3*spacing + 20*u11], [x12, 3*spacing + 20*u12],
      [x13, 3*spacing + 20*u13], [x14, 3*spacing + 20*u14], [x15, 3*spacing + 20*u15],
      [x16, 3*spacing + 20*u16], [x17, 3*spacing + 20*u17], [x18, 3*spacing + 20*u18],
      [x19, 3*spacing + 20*u19], [x20, 3*spacing + 20*u20], [x21, 3*spacing + 20*u21],
      [x22, 3*spacing + 20*u22], [x23, 3*spacing + 20*u23], [x24, 3*spacing + 20*u24],
      [x25, 3*spacing + 20*u25], [x26, 3*spacing + 20*u26], [x27, 3*spacing + 20*u27],
      [x28, 3*spacing + 20*u28], [x29, 3*spacing + 20*u29], [x30, 3*spacing + 20*u30],
      [x31, 3*spacing + 20*u31], [x32, 3*spacing + 20*u32], [x33, 3*spacing + 20*u33],
      [x34, 3*spacing + 20*u34], [x35, 3*spacing + 20*u35], [x36, 3*spacing + 20*u36],
      [x37, 3*spacing + 20*u37], [x38, 3*spacing + 20*u38], [x39, 3*spacing + 20*u39],
      [x40, 3*spacing + 20*u40], [41*spacing, 3*spacing]]
