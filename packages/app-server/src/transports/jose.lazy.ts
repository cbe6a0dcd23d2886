export { jwtVerify } from "jose/jwt/verify";
