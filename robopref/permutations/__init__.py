"""The two permutation tests of `personalization_tests`: do people differ, and by their traits?"""
