#!/bin/sh
# Make the pictures that the README and the manual show, with the linclass that is on the PATH.
set -eu
CDPATH='' cd -P -- "$(dirname -- "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for lecture in perceptron max-margin kernel-trick digits; do
    linclass render "$lecture" -q m -o "$work/preview-$lecture.gif"
done
linclass plot svm --data moons --kernel rbf -C 0.1,1,100 --size 1600 -o "$work/figure-svm.png"
linclass animate perceptron --size 640x360 -o "$work/loop-perceptron.gif"
cp "$work"/*.gif "$work"/*.png renders/
