/** Where pixels differ, and which known mistake would have drawn them so. */
package mandelbrot.internal.verify.diagnose.pixels;
