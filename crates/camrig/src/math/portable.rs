//! The functions whose last bits differ from one platform to the next. The `deterministic` feature takes them from
//! `libm`, which is the same code everywhere. `clippy.toml` keeps std's own out of the rest of the crate.

#![allow(clippy::disallowed_methods)]

macro_rules! portable {
    ($($name:ident($($argument:ident)?) = $std:ident, $libm:ident;)*) => {
        #[allow(dead_code, reason = "each is ready for the code that first needs it")]
        pub(crate) trait Portable: Copy {
            $(fn $name(self $(, $argument: Self)?) -> Self;)*

            #[inline]
            fn sine_cosine(self) -> (Self, Self) {
                (self.sine(), self.cosine())
            }
        }

        portable!(f32: $($name($($argument)?) = $std, $libm;)*);
        portable!(f64: $($name($($argument)?) = $std, $libm;)*);
    };
    ($float:ty: $($name:ident($($argument:ident)?) = $std:ident, $libm:ident;)*) => {
        impl Portable for $float {$(
            #[inline]
            fn $name(self $(, $argument: Self)?) -> Self {
                #[cfg(feature = "deterministic")]
                return libm::Libm::<Self>::$libm(self $(, $argument)?);
                #[cfg(not(feature = "deterministic"))]
                self.$std($($argument)?)
            }
        )*}
    };
}

// Our name, then std's and libm's.
portable! {
    sine() = sin, sin;
    cosine() = cos, cos;
    tangent() = tan, tan;
    arcsine() = asin, asin;
    arccosine() = acos, acos;
    arctangent() = atan, atan;
    arctangent2(other) = atan2, atan2;
    hyperbolic_tangent() = tanh, tanh;
    exponential() = exp, exp;
    exponential_m1() = exp_m1, expm1;
    logarithm() = ln, log;
    power(other) = powf, pow;
    cube_root() = cbrt, cbrt;
    hypotenuse(other) = hypot, hypot;
}
