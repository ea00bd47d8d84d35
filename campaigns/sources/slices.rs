// Ordinary Rust nests: indexed slices with their bounds checks, iterators and a matrix type.
use std::ops::{Index, IndexMut};
use std::panic::{self, AssertUnwindSafe};

pub struct Matrix {
    rows: usize,
    columns: usize,
    cells: Vec<f32>,
}

impl Index<(usize, usize)> for Matrix {
    type Output = f32;
    fn index(&self, (row, column): (usize, usize)) -> &f32 {
        &self.cells[row * self.columns + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f32 {
        &mut self.cells[row * self.columns + column]
    }
}

#[inline(never)]
pub fn multiply(n: usize, out: &mut [f32], left: &[f32], right: &[f32]) {
    for i in 0..n {
        for j in 0..n {
            let mut sum = 0.0;
            for k in 0..n {
                sum += left[i * n + k] * right[k * n + j];
            }
            out[i * n + j] = sum;
        }
    }
}

#[inline(never)]
pub fn scan_columns(image: &mut Matrix) {
    for x in 0..image.columns {
        for y in 1..image.rows {
            image[(y, x)] += 0.5 * image[(y - 1, x)];
        }
    }
}

#[inline(never)]
pub fn transpose(rows: usize, columns: usize, out: &mut [f32], input: &[f32]) {
    for i in 0..rows {
        for j in 0..columns {
            out[j * rows + i] = input[i * columns + j];
        }
    }
}

#[inline(never)]
pub fn filter(out: &mut [f32], input: &[f32], taps: &[f32]) {
    for (result, window) in out.iter_mut().zip(input.windows(taps.len())) {
        *result = window.iter().zip(taps).map(|(sample, tap)| sample * tap).sum();
    }
}

#[inline(never)]
pub fn row_products(out: &mut [f32], matrix: &[f32], vector: &[f32]) {
    for (result, row) in out.iter_mut().zip(matrix.chunks_exact(vector.len())) {
        *result = row.iter().zip(vector).fold(0.0, |sum, (a, b)| sum + a * b);
    }
}

#[inline(never)]
pub fn column_maxima(maxima: &mut [f32], table: &[f32], rows: usize) {
    let columns = maxima.len();
    for (column, most) in maxima.iter_mut().enumerate() {
        for row in 0..rows {
            *most = most.max(table[row * columns + column]);
        }
    }
}

#[inline(never)]
pub fn relax(next: &mut [[f32; 40]; 40], grid: &[[f32; 40]; 40]) {
    for x in 1..39 {
        for y in 1..39 {
            next[y][x] = 0.25 * (grid[y - 1][x] + grid[y + 1][x] + grid[y][x - 1] + grid[y][x + 1]);
        }
    }
}

#[inline(never)]
pub fn histogram(counts: &mut [f32], samples: &[f32]) {
    for sample in samples {
        counts[*sample as usize] += 1.0;
    }
}

fn numbers(count: usize) -> Vec<f32> {
    (0..count).map(|i| (i * 2654435761 % 1000) as f32 / 700.0).collect()
}

fn print(values: &[f32]) {
    let digest = values.iter().fold(0u64, |sum, value| sum.wrapping_mul(1099511628211).wrapping_add(value.to_bits().into()));
    println!("{digest:016x}");
}

fn main() {
    panic::set_hook(Box::new(|_| println!("panicked")));
    for n in std::hint::black_box([1, 2, 7, 33, 70]) {
        let (input, mut out) = (numbers(n * n), numbers(n * n));
        let mut image = Matrix { rows: n, columns: n + 1, cells: numbers(n * (n + 1)) };
        multiply(n, &mut out, &input, &input);
        scan_columns(&mut image);
        print(&out);
        transpose(n, n, &mut out, &image.cells);
        print(&out);
        filter(&mut out, &image.cells, &input[..n]);
        print(&out);
        row_products(&mut out, &input, &input[..n]);
        column_maxima(&mut out[..n], &image.cells, n);
        histogram(&mut image.cells, &input);
        print(&out);
        print(&image.cells);
        // One element short: it panics half-way, and what was written until then must be the same.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| multiply(n, &mut out, &input[1..], &input)));
        print(&out);
    }
    let (mut next, grid) = ([[0.0; 40]; 40], std::array::from_fn(|y| std::array::from_fn(|x| (x * y % 7) as f32)));
    relax(&mut next, std::hint::black_box(&grid));
    print(next.as_flattened());
}
