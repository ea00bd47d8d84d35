! Ordinary Fortran nests: explicit and assumed shapes, allocatable arrays, array syntax and do concurrent.
module kernels
  implicit none
  real, allocatable :: field(:, :)
contains
  subroutine multiply(n, out, left, right)
    integer, intent(in) :: n
    real, intent(out) :: out(n, n)
    real, intent(in) :: left(n, n), right(n, n)
    integer :: i, j, k
    do i = 1, n
      do j = 1, n
        out(i, j) = 0
        do k = 1, n
          out(i, j) = out(i, j) + left(i, k) * right(k, j)
        end do
      end do
    end do
  end subroutine

  subroutine scan_rows(image)
    real, intent(inout) :: image(:, :)
    integer :: i, j
    do i = 1, size(image, 1)
      do j = 2, size(image, 2)
        image(i, j) = image(i, j) + 0.5 * image(i, j - 1)
      end do
    end do
  end subroutine

  subroutine row_norms(m, n, norms, table)
    integer, intent(in) :: m, n
    real, intent(out) :: norms(m)
    real, intent(in) :: table(m, n)
    integer :: i
    do i = 1, m
      norms(i) = sum(table(i, :)**2)
    end do
  end subroutine

  subroutine relax(n, next)
    integer, intent(in) :: n
    real, intent(inout) :: next(n, n)
    integer :: i, j
    do i = 2, n - 1
      do j = 2, n - 1
        next(i, j) = 0.25 * (field(i - 1, j) + field(i + 1, j) + field(i, j - 1) + field(i, j + 1))
      end do
    end do
  end subroutine

  subroutine turn(n, out, in)
    integer, intent(in) :: n
    real, intent(out) :: out(n, n)
    real, intent(in) :: in(n, n)
    integer :: i, j
    do concurrent(i=1:n, j=1:n)
      out(i, j) = in(j, i) + 1
    end do
  end subroutine

  subroutine substitute(n, upper, x)
    integer, intent(in) :: n
    real, intent(in) :: upper(n, n)
    real, intent(inout) :: x(n, n)
    integer :: i, j, k
    do j = 1, n
      do i = n, 1, -1
        do k = i + 1, n
          x(j, i) = x(j, i) - upper(i, k) * x(j, k) / 64
        end do
      end do
    end do
  end subroutine
end module

program arrays
  use kernels
  implicit none
  real, allocatable :: a(:, :), b(:, :), norms(:)
  integer :: n, i
  do n = 1 + command_argument_count(), 70, 23
    field = reshape([(mod(i * 7919, 1000) / 700.0, i=1, n * n)], [n, n])
    a = field
    b = field
    norms = field(:, 1)
    call multiply(n, a, field, b)
    call scan_rows(a)
    call scan_rows(a(1:n:2, :))
    call row_norms(n, n, norms, a)
    call turn(n, b, a)
    call relax(n, a)
    call substitute(n, field, b)
    print '(8z9)', a, b, norms
  end do
end program
