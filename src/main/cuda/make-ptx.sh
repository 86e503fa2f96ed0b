#!/bin/sh
# Makes mandelbrot.ptx from mandelbrot.cu. Needs nvcc and ptxas from CUDA 12.8 or later.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

nvcc --ptx --gpu-architecture=compute_75 --fmad=false -o "$work/new.ptx" mandelbrot.cu

# nvcc stamps its own PTX version, which older drivers refuse, though the kernel uses nothing new.
{
  echo "// Made from mandelbrot.cu by make-ptx.sh. Do not edit."
  # PtxTest compares this with the source, in which comments and layout may change freely.
  echo "// SHA-256 of its code: $(sed 's,//.*,,' mandelbrot.cu | tr -d '[:space:]' | sha256sum | cut -c1-64)"
  sed -e 's/^\.version .*/.version 6.0/' -e 's/^\.target .*/.target sm_50/' "$work/new.ptx"
} >"$work/portable.ptx"

# ptxas rejects any instruction that the lowered version or target lacks.
for gpu in sm_75 sm_90 sm_120; do
  ptxas --gpu-name "$gpu" -o "$work/check.cubin" "$work/portable.ptx"
done
cp "$work/portable.ptx" mandelbrot.ptx
