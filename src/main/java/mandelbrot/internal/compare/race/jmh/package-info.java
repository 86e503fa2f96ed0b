/** Warm times: the benchmarks that JMH runs, and the program that has it run one fork. */
package mandelbrot.internal.compare.race.jmh;
