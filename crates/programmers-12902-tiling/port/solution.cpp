// Domino tilings of a 3 x n board, modulo 1,000,000,007.
//
// After an even number of rows the edge of a tiling is flat, or notched: two
// neighbouring dominoes stick out, on the left or on the right. Each pass of
// the loop adds two rows. Nothing is subtracted, so no remainder is negative.
int solution(int n) {
    const long long modulus = 1000000007;
    if (n % 2 != 0) return 0;

    long long flat = 1, notched = 0;
    for (int rows = 0; rows < n; rows += 2) {
        const long long next_flat = (3 * flat + 2 * notched) % modulus;
        notched = (flat + notched) % modulus;
        flat = next_flat;
    }
    return static_cast<int>(flat);
}
