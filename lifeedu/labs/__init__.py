"""What can be built from Life?"""
